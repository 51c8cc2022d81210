"""Playing with cards: in the engine, and in many games at once."""
