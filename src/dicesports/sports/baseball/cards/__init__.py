"""Real baseball players as dice cards."""
