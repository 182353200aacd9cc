"""Forecasts of rivalry for patterns that nobody rated, and how well each distance and model predicts it."""

from pdevdb.analysis.forecast.comparison import COMPARISON, compare
from pdevdb.analysis.forecast.stages import FORECAST, forecast

__all__ = ["COMPARISON", "FORECAST", "compare", "forecast"]
