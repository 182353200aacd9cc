"""The stage that splits the variance of ratings between lemma, pattern, KWIC and annotator.

It equates sums of squares with their expectations (Henderson's method 1, the usual one in generalisability theory).
That takes a few passes over the ratings, where REML on crossed factors would not finish for a large study.
"""

import numpy as np

from pdevdb.analysis.regression.design import Floats, Indices
from pdevdb.analysis.regression.levels import indicators, n_levels
from pdevdb.analysis.regression.linear import Component
from pdevdb.analysis.regression.tables import store_components
from pdevdb.common.wording import listed
from pdevdb.store import Database

_RATINGS = """
    WITH item AS (
        SELECT *,
            dense_rank() OVER (ORDER BY lemma) - 1 AS of_lemma,
            dense_rank() OVER (ORDER BY lemma, pattern_id) - 1 AS of_pattern,
            dense_rank() OVER (ORDER BY lemma, kwic_id) - 1 AS of_kwic,
            row_number() OVER (ORDER BY lemma, kwic_id, pattern_id) - 1 AS of_item
        FROM (SELECT DISTINCT lemma, kwic_id, pattern_id FROM included_rating)
    ),
    rater AS (
        SELECT annotator, row_number() OVER (ORDER BY annotator) - 1 AS of_annotator
        FROM (SELECT DISTINCT annotator FROM included_rating)
    )
    SELECT score, of_lemma AS lemma, of_pattern AS pattern, of_kwic AS KWIC, of_annotator AS annotator,
        of_item AS "pattern on KWIC"
    FROM included_rating JOIN item USING (lemma, kwic_id, pattern_id) JOIN rater USING (annotator)
    ORDER BY of_item, of_annotator
"""
_HAS_UNNAMED = "SELECT count(*) FROM annotator SEMI JOIN included_rating USING (annotator) WHERE anonymous"


def compute(db: Database) -> str | None:
    factors = db.arrays(_RATINGS)
    scores = factors.pop("score")
    if not len(scores):
        return "There is no variance to split, because the study has no ratings."
    if scores.min() == scores.max():
        return "There is no variance to split, because every rating is the same."
    factors["residual"] = np.arange(len(scores))

    notes = []
    candidates = dict(factors)
    if db.value(_HAS_UNNAMED):
        del candidates["annotator"]
        notes.append("Some raters have no names, so the annotators' share is part of the residual.")
    variances = _solve(scores - scores.mean(), candidates)
    unknown = [name for name in candidates if name not in variances]
    if unknown:
        notes.append(f"Not measured, since these ratings cannot tell it from the other parts: {listed(unknown)}.")
    components = [Component(name, n_levels(levels), variances.get(name, np.nan)) for name, levels in factors.items()]
    store_components(db, "ratings", None, components)
    return " ".join(notes) or None


def _solve(deviations: Floats, factors: dict[str, Indices]) -> dict[str, float]:
    """Return the variance of each factor that can be told from the residual and from those before it."""
    names = ["residual", *(name for name in factors if name != "residual")]
    members = [indicators(factors[name]) for name in names]
    sizes = [each.sum(axis=0) for each in members]
    observed = np.array([((deviations @ each) ** 2 / size).sum() for each, size in zip(members, sizes, strict=True)])

    # How much a unit of the column's variance adds to the sum of squares between the row's levels.
    expected = np.empty((len(names), len(names)))
    for row, column in np.ndindex(expected.shape):
        shared_rows = members[row].T @ members[column]
        in_levels = (shared_rows.power(2).sum(axis=1) / sizes[row]).sum()
        expected[row, column] = in_levels - (sizes[column] ** 2).sum() / len(deviations)

    kept: list[int] = []
    for factor in range(len(names)):
        tried = [*kept, factor]
        if np.linalg.matrix_rank(expected[np.ix_(tried, tried)], rtol=1e-11) == len(tried):
            kept = tried
    found = {names[factor]: 0.0 for factor in kept}

    # Setting a negative estimate to 0 would leave the others too large, so they are solved again without it.
    variances = np.linalg.solve(expected[np.ix_(kept, kept)], observed[kept])
    while variances[1:].min(initial=0) < 0:
        del kept[1 + variances[1:].argmin()]
        variances = np.linalg.solve(expected[np.ix_(kept, kept)], observed[kept])
    return found | {names[factor]: max(variance, 0) for factor, variance in zip(kept, variances, strict=True)}
