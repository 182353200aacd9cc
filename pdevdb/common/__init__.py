"""Small things that every layer uses: errors, progress, wording and safe files."""
