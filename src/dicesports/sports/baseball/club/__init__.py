"""Baseball's figures, records and standings."""
