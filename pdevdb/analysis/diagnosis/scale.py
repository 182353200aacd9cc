"""The ends of appropriateness and of rivalry."""

LOWEST, HIGHEST = 3, 21
