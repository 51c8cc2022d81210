"""The web app on a computer, for its own browser or the local network."""
