"""Pages of text for the terminal."""
