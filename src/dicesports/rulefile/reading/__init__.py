"""From a rules file's text to checked rules."""
