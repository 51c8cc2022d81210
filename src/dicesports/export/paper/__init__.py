"""PDFs: blank sheets to play on, and finished scorecards. Python chooses, and Typst draws."""
