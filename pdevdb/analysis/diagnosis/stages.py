"""The diagnosis as a stage, and its thresholds."""

from pdevdb.analysis.agreement import AGREEMENT
from pdevdb.analysis.diagnosis.scale import HIGHEST, LOWEST
from pdevdb.analysis.included import LEFT_OUT
from pdevdb.common.choices import THRESHOLDS, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import SLOTS
from pdevdb.store import Database, Stage, refresh

_RANGES = {"fit": (LOWEST, HIGHEST), "cover": (LOWEST, HIGHEST), "min_kwics": (1, 1_000_000)}


def _store_thresholds(db: Database, **thresholds: float) -> None:
    places = ", ".join(f"? AS {name}" for name in thresholds)
    db.execute(f"INSERT INTO detail.threshold BY NAME SELECT {places}", *thresholds.values())


def _compute_diagnosis(db: Database, *, seed: int) -> None:
    from pdevdb.analysis.diagnosis.compute import compute

    compute(db, seed=seed)


THRESHOLD = Stage("thresholds", compute=_store_thresholds, reads=(), writes=("detail.threshold",), defaults=THRESHOLDS)
DIAGNOSIS = Stage(
    "diagnosis",
    compute=_compute_diagnosis,
    reads=(
        "rating",
        "best_pattern",
        *LEFT_OUT,
        "annotator(annotator)[anonymous=true]",
        "study(scale_min, scale_max)",
        "agreement[lemma is not null]",
        "pattern(lemma, pattern_id, definition, implicature)",
        "detail.label_meaning",
        "slot",
        "detail.kept_apart",
        "detail.threshold",
    ),
    writes=(
        "detail.pattern_fit",
        "detail.panel",
        "rival_pair",
        "detail.kwic_coverage",
        "detail.finding",
        "diagnosis",
        "merge_gain",
    ),
    needs=(THRESHOLD, AGREEMENT, SLOTS),
    defaults={"seed": 1},
    by_lemma=True,
)


def refresh_diagnosis(db: Database, **thresholds: float | None) -> None:
    """Make the diagnosis current, and empty any other outdated result that might be shown beside it."""
    for name, value in thresholds.items():
        check_choice("threshold", name, THRESHOLDS)
        if value is not None:
            _check_threshold(name, value)
    with db.atomic():
        refresh(db, THRESHOLD, **thresholds)
        refresh(db, DIAGNOSIS)
        db.retire_outdated()


def _check_threshold(name: str, value: float) -> None:
    lowest, highest = _RANGES.get(name, (0, 1))
    is_count = name == "min_kwics"
    if not lowest <= value <= highest or (is_count and value % 1):
        kind = "a whole number" if is_count else "a number"
        option = name.replace("_", "-")
        raise PdevdbError(f"--{option} cannot be {value:g}", f"Give {kind} from {lowest} to {highest:,}.")
