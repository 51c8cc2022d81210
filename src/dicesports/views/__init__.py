"""What a screen shows, for the terminal and the web to draw."""
