"""Many games at once, with random dice."""
