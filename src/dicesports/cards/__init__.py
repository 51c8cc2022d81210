"""Real players as dice cards: sets of them, where they come from, and games between their teams."""
