"""The engine that every sport shares: dice, tables, choices, the match and its log."""
