"""The computer's decisions, and the chances under best play."""
