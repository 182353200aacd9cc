"""The diagnosis as a stage, and its thresholds."""

from typing import Any

from pdevdb.analysis.agreement import AGREEMENT
from pdevdb.analysis.diagnosis.scale import HIGHEST, LOWEST
from pdevdb.analysis.included import LEFT_OUT
from pdevdb.common.choices import THRESHOLDS, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import SLOTS
from pdevdb.store import Database, Stage, refresh

_RANGES = {"fit": (LOWEST, HIGHEST), "cover": (LOWEST, HIGHEST), "min_kwics": (1, 1_000_000)}


def _compute_diagnosis(db: Database, **settings: Any) -> None:
    from pdevdb.analysis.diagnosis.compute import compute

    compute(db, **settings)


DIAGNOSIS = Stage(
    "diagnosis",
    compute=_compute_diagnosis,
    reads=(
        *("rating", *LEFT_OUT, "study(scale_min, scale_max)", "best_pattern", "agreement[lemma is not null]"),
        *("pattern(lemma, pattern_id)", "slot(lemma, pattern_id, slot, optional, marker)"),
    ),
    writes=("detail.threshold", "rival_pair", "detail.kwic_coverage", "detail.pattern_fit", "diagnosis", "merge_gain"),
    needs=(AGREEMENT, SLOTS),
    defaults={**THRESHOLDS, "seed": 1},
)


def refresh_diagnosis(db: Database, **thresholds: float | None) -> None:
    """Make the diagnosis current, and empty any other outdated result that might be shown beside it."""
    for name, value in thresholds.items():
        check_choice("threshold", name, THRESHOLDS)
        lowest, highest = _RANGES.get(name, (0, 1))
        if value is not None and not (lowest <= value <= highest and (name != "min_kwics" or value % 1 == 0)):
            kind = "a whole number" if name == "min_kwics" else "a number"
            option = name.replace("_", "-")
            raise PdevdbError(f"--{option} cannot be {value:g}", f"Give {kind} from {lowest} to {highest:,}.")
    with db.atomic():
        refresh(db, DIAGNOSIS, **thresholds)
        db.retire_outdated()
