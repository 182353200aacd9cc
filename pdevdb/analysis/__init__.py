"""Results computed from the facts: agreement, diagnosis, distances, regressions and forecasts."""
