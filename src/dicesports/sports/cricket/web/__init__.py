"""Cricket's own parts of the browser's pages."""
