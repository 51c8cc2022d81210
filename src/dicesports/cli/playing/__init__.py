"""Playing a saved game in the terminal."""
