"""Every distance and model side by side, each scored on lemmas that it never saw."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pdevdb.analysis.diagnosis import DIAGNOSIS
from pdevdb.analysis.distances import method_names, refresh_distances
from pdevdb.analysis.forecast.stages import TERM_TABLES, refresh_terms
from pdevdb.analysis.included import RATINGS
from pdevdb.analysis.regression import refresh_regressions
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, Rows, Stage, refresh


def _compute_comparison(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.forecast.scores import compute

    return compute(db, **settings)


COMPARISON = Stage(
    "comparison",
    compute=_compute_comparison,
    reads=(*RATINGS, *TERM_TABLES, "pattern(lemma, pattern_id)", "entailment", "rival_pair", "pattern_distance"),
    writes=("detail.model_score", "detail.lemma_variance"),
    needs=(DIAGNOSIS,),
    defaults={"left_out": []},
)


def compare(db: Database) -> Rows:
    """Compute whatever this study and this installation allow, and rank it by each measure."""
    if not db.value("SELECT count(*) FROM (FROM rivalry LIMIT 1)"):
        raise PdevdbError("There is nothing to compare against: no KWIC has ratings for two patterns", "Load ratings.")
    steps: dict[str, Callable[[], None]] = {
        f"The {method} distance": partial(refresh_distances, db, [method]) for method in method_names()
    }
    steps["The forecast"] = partial(refresh_terms, db)  # last, since a distance that encodes would empty its terms
    left_out = []
    for name, step in steps.items():
        try:
            step()
        except PdevdbError as error:
            left_out.append(f"{name} is left out. {str(error).removesuffix('.')}.")
    refresh_regressions(db)  # a new distance has emptied them
    refresh(db, COMPARISON, left_out=left_out)
    return db.sql("FROM model_comparison ORDER BY lemmas, measure <> 'mean_rivalry', measure DESC, score DESC, model")
