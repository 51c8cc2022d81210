"""Deciding and simulating where the shared solver can't: in games with cards."""
