"""A game in progress: seats, dice, the computer, undo and saving."""
