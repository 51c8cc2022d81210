"""What the terminal and the game page show of baseball."""
