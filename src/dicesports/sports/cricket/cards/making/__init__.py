"""Making cards from Cricsheet's matches or a club's averages."""
