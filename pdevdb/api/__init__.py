"""Every feature as a function on an open study, returning its rows with their notes."""
