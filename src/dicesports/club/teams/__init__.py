"""Saved teams, and reading their rosters."""
