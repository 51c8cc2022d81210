"""Exact odds, best play, simulation, review and tuning."""
