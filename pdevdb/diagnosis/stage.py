"""The diagnosis as a stage, and its thresholds."""

from pdevdb.agreement import AGREEMENT
from pdevdb.errors import PdevdbError
from pdevdb.store import Database, Stage, refresh

# The table `threshold` says what each means.
THRESHOLDS: dict[str, float] = {
    "fit": 15,
    "min_kwics": 2,
    "competing_share": 0.5,
    "cover": 12,
    "uncaptured_share": 0.2,
    "min_agreement": 0.25,
    "ample_agreement": 0.9,
    "min_gain": 0.1,
}
_RANGES = {"fit": (3, 21), "cover": (3, 21), "min_kwics": (1, 1_000_000)}

DIAGNOSIS = Stage(
    "diagnosis",
    compute="pdevdb.diagnosis.compute:compute",
    reads=(
        *("rating", "best_pattern", "annotator", "study(scale_min, scale_max)", "agreement[task=best]"),
        *("pattern(lemma, pattern_id)", "slot(lemma, pattern_id, slot, optional, marker)"),
    ),
    writes=("threshold", "rival_pair", "kwic_coverage", "pattern_fit", "diagnosis", "merge_gain"),
    needs=(AGREEMENT,),
    defaults={**THRESHOLDS, "seed": 1},
)


def refresh_diagnosis(db: Database, **thresholds: float | None) -> None:
    """Make the diagnosis current, and empty any other outdated result that might be shown beside it."""
    for name, value in thresholds.items():
        if name not in THRESHOLDS:
            raise PdevdbError(f"There is no threshold {name!r}", f"Choose from {', '.join(THRESHOLDS)}.")
        lowest, highest = _RANGES.get(name, (0, 1))
        if value is not None and not (lowest <= value <= highest and (name != "min_kwics" or value % 1 == 0)):
            kind = "a whole number" if name == "min_kwics" else "a number"
            option = name.replace("_", "-")
            raise PdevdbError(f"--{option} cannot be {value:g}", f"Give {kind} from {lowest} to {highest:,}.")
    with db.atomic():
        refresh(db, DIAGNOSIS, **thresholds)
        db.retire_outdated()
