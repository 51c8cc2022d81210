"""A half-inning of baseball: its rules, its events and its box score."""
