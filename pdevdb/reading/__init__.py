"""From users' files to checked rows in temporary tables. Nothing here writes to a study."""
