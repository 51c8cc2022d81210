"""Best play in games with lives, solved for the win. docs/solver.md has the method."""
