"""The stage of the semlabels' vectors, and the shape of a method's stage."""

from collections.abc import Callable
from typing import Any

from pdevdb.facts.integrity import SLOTS
from pdevdb.store import Database, Stage


def _compute_vectors(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.distances.vectors import compute

    return compute(db, **settings)


VECTORS = Stage(
    "vectors",
    compute=_compute_vectors,
    reads=("pattern(definition, implicature)", "slot_label(label, kind)", "label_alias", "study(language)"),
    writes=("detail.semlabel_vector",),
    needs=(SLOTS,),
    defaults={"embedding": "ppmi", "seed": 1, "file": "", "file_stamp": ""},
)


def method_stage(
    method: str,
    compute: Callable[[Database], None],
    *,
    reads: tuple[str, ...],
    needs: tuple[Stage, ...] = (),
) -> Stage:
    """Return the `STAGE` of a module of `methods`, whose `compute` stores that method's rows."""
    return Stage(
        f"{method} distance",
        compute=compute,
        reads=("pattern(lemma, pattern_id, definition)", *reads),
        writes=(f"slot_distance[method={method}]", f"pattern_distance[method={method}]"),
        needs=needs,
    )
