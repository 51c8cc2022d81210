"""Searching for the chart that comes closest to a target. docs/workshop.md has the method."""
