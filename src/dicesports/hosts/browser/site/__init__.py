"""Building the phone app as static files. This part runs on a computer."""
