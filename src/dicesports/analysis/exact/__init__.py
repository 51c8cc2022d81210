"""Exact chances for games without decisions."""
