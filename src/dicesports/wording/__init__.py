"""A game in words: its result, scorecard, commentary and rules. Every front end uses these."""
