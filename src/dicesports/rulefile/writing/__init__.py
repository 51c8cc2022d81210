"""Changing rules, and writing them as a file."""
