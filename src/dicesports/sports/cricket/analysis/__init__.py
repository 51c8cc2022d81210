"""What the analysis needs to know about cricket."""
