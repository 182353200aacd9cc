"""A reader for each format. Each stages rows and reports faults; none writes to the study."""
