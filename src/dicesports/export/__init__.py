"""Paper and open formats."""
