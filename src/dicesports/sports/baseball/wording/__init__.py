"""The words for a game of baseball."""
