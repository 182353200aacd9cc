"""What an encoder or a parser finds in a study's lines and definitions."""
