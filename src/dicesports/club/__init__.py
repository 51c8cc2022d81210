"""What is kept: saved games, teams, competitions and records."""
