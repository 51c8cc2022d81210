"""The strategy card: a few lines, fitted to best play, that a child can follow."""
