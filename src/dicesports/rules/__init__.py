"""Dice, charts, and the reading of rules files."""
