"""Cricket's figures, records and standings."""
