"""Reading lists and tables of players as people really keep them."""
