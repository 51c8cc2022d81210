"""Real cricketers as dice cards."""
