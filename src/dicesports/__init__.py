"""Dice cricket and dice baseball."""

__version__ = "0.1.0"
