"""Fixtures and standings, worked out from results. Nothing here touches the database."""
