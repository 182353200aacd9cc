"""One module per method of distance. Each has a `STAGE`, made by `method_stage`, and a `compute`."""
