"""Paper and files for cricket."""
