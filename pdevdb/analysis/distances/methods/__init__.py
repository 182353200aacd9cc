"""One module per method of distance. Each has a `STAGE`, which the package's METHODS lists."""
