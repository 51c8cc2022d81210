"""Finding, reading and writing rules files."""
