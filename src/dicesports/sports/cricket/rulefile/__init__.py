"""What a rules file may say about cricket."""
