"""Averages, leaders and the record book."""
