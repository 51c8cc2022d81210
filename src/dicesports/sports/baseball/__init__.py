"""Baseball."""
