"""What a game is like to play: its scores, its length and its rates."""
