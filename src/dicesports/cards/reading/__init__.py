"""Reading the statistics that cards are made from."""
