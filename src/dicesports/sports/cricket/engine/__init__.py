"""An innings of cricket: its rules, its events and its book."""
