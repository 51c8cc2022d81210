"""A game in progress: seats, the computer's turns, undo and saving."""
