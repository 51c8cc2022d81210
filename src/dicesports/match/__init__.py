"""Innings joined into a match, with its log and its scorebook."""
