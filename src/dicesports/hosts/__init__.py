"""What the web app runs on."""
