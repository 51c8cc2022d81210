"""Baseball's own parts of the browser's pages."""
