"""Making cards from the Lahman database or from a club's own averages."""
