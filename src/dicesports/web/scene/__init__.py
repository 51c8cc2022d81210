"""A game as JSON for the table page, which draws it and holds no rules."""
