"""What a rules file may say about baseball."""
