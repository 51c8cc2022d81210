"""A game between two squads of cards, in the engine."""
