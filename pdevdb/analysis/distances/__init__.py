"""Distances between semlabels, slots and patterns. Each module of `methods` is one way to measure them."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from pdevdb.analysis.distances.methods import fillers, implicature, ontology, paper, refined
from pdevdb.analysis.distances.stages import VECTORS
from pdevdb.analysis.lines.stages import ENCODED, refresh_meanings
from pdevdb.common.choices import Embedding, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, Stage, refresh
from pdevdb.store.results import note_of

ALWAYS_STORED = ("paper", "refined")
DEFAULT_METHOD = "refined"
METHODS: dict[str, Stage] = {
    "fillers": fillers.STAGE,
    "implicature": implicature.STAGE,
    "ontology": ontology.STAGE,
    "paper": paper.STAGE,
    "refined": refined.STAGE,
}


def method_names() -> list[str]:
    return list(METHODS)


def stage_of(method: str) -> Stage:
    check_choice("method", method, METHODS)
    return METHODS[method]


def refresh_distances(
    db: Database,
    methods: Sequence[str] = (),
    *,
    vectors: Path | str | None = None,
    embedding: str | None = None,
    seed: int | None = None,
) -> None:
    """Make current `paper`, `refined` and the methods named. Another method that is outdated is emptied."""
    stages = [stage_of(method) for method in dict.fromkeys((*ALWAYS_STORED, *methods))]
    with db.atomic():
        refresh(db, VECTORS, seed=seed, **_source_of_vectors(vectors, embedding))
        if any(ENCODED in stage.reads for stage in stages):
            refresh_meanings(db)
        for stage in stages:
            refresh(db, stage)
        db.retire_outdated()


def notes(db: Database, methods: Sequence[str] = ()) -> list[str]:
    """Return the notes of these methods, or of the two that are always stored, and of the stages that they need."""
    stages = [stage_of(method) for method in methods or ALWAYS_STORED]
    by_name = {stage.name: stage for method in stages for stage in (*method.needs, method)}
    said = [note_of(db, by_name[name]) for name in sorted(by_name)]
    return [note for note in said if note]


def _source_of_vectors(vectors: Path | str | None, embedding: str | None) -> dict[str, str]:
    if vectors and embedding:
        raise PdevdbError("Vectors are either read or trained", "Give --vectors or --embedding, not both.")
    if embedding:
        check_choice("embedding", embedding, get_args(Embedding))
        return {"embedding": embedding, "file": "", "file_stamp": ""}
    if not vectors:
        return {}
    path = Path(vectors).absolute()
    if not path.is_file():
        raise PdevdbError(f"{vectors}: there is no such file", "Give --vectors a file in word2vec format.")
    status = path.stat()
    return {"embedding": "file", "file": str(path), "file_stamp": f"{status.st_size} bytes at {status.st_mtime_ns}"}
