"""Luck and mistakes in a game that has been played."""
