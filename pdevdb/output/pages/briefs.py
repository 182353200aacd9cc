"""Rivals and merges as tables that are narrow enough for a terminal."""

from pdevdb.store import Rows, quote_name

_PAIR = """
    lemma, pattern_a AS "A", pattern_b AS "B",
    round_even(conditional_rivalry, 1) AS conditional, round_even(mean_rivalry, 1) AS mean,
    n_both AS "both", n_only_a AS "only A", n_only_b AS "only B"
"""
_EXTRAS = {
    "n_confused_kwics": 'n_confused_kwics AS "KWICs confused"',
    "forecast": "round_even(forecast, 1) AS forecast",
}
_READING = """
    nullif(concat_ws(
        ', ',
        CASE WHEN competing THEN 'competing (' || certainty || ')' END,
        CASE relation
            WHEN 'duplicate' THEN 'duplicates'
            WHEN 'catch-all' THEN if(catch_all = pattern_a, 'A', 'B') || ' is a catch-all'
            WHEN 'not known' THEN relation
        END
    ), '') AS reading
"""
# Adding 0 turns -0.0 into 0.0.
_MERGE = """
    lemma, patterns, round(agreement_before, 3) + 0 AS "before",
    round(gain, 3) + 0 AS gain, round(low, 3) + 0 AS low, round(high, 3) + 0 AS high,
    split_part(advice, ':', 1) AS advice, CASE WHEN caution IS NOT NULL THEN 'syntax differs' END AS caution
"""


def brief_rivals(pairs: Rows) -> Rows:
    extras = [column for name, column in _EXTRAS.items() if name in pairs.columns]
    return _filled(pairs.select(", ".join([_PAIR, *extras, _READING])))


def brief_merges(merges: Rows) -> Rows:
    return _filled(merges.select(_MERGE))


def _filled(rows: Rows) -> Rows:
    """Return the columns that hold anything."""
    [counts] = rows.aggregate("count(COLUMNS(*))").fetchall()
    filled = [quote_name(name) for name, count in zip(rows.columns, counts, strict=True) if count]
    return rows.select(", ".join(filled))
