"""Paper and files for baseball."""
