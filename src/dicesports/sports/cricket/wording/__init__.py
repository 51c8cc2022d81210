"""The words for a game of cricket."""
