"""Leagues, knockouts and series."""
