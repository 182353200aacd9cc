"""Stages: the computations whose results are stored, and are redone only when something changed."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pdevdb import __version__
from pdevdb.common.progress import working
from pdevdb.store import freshness
from pdevdb.store.database import Database
from pdevdb.store.parts import table_of

_LIBRARIES = ("duckdb", "numpy", "scipy", "simplemma")
_IF_IMPORTED = ("gensim", "onnxruntime", "pandas", "spacy", "statsmodels")
_RECORD = "INSERT INTO result VALUES (?, false, ?, ?, ?, ?, map(?, ?), map(?, ?), timezone('UTC', now()), ?)"


@dataclass(frozen=True)
class Stage:
    """A stored result: its function, its settings, and the parts of tables (see `Part`) that it reads and writes."""

    name: str
    # It takes the database, and the settings as keywords. It finds its outputs empty, fills them, and may return a
    # note for the user. A function that needs a slow import makes it inside, so that a current result costs nothing.
    compute: Callable[..., str | None]
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    needs: tuple["Stage", ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    # Set this if each lemma's output rows follow from that lemma's own input rows, and from rows that belong to no
    # lemma. The function then fills only the lemmas in the temporary table `due_lemma`, and the others stand.
    by_lemma: bool = False


def is_current(db: Database, *stages: Stage) -> bool:
    """Say whether each stage's result follows from its own tables as they are now."""
    stored = db.results()
    if not all(stage.name in stored for stage in stages):
        return False
    results = [stored[stage.name] for stage in stages]
    if any(result.stale or result.superseded for result in results):
        return False
    if any(_has_new_input(db, stage, stored[stage.name]) for stage in stages):
        return False
    return not freshness.changed_results(db.connection, db.digests, results)


def current_stages(db: Database) -> set[str]:
    standing = {name for name, result in db.results().items() if not (result.stale or result.superseded)}
    return standing - db.outdated()


def last_settings(db: Database, stage: Stage) -> dict[str, Any]:
    """Return the settings of the stage's last run, even if its result is stale; none if it never ran."""
    result = db.results().get(stage.name)
    return dict(json.loads(result.settings)) if result else {}


def refresh(db: Database, stage: Stage, /, **choices: Any) -> bool:
    """Make the stage's result current, and say whether that took work. A choice of None keeps the last one."""
    stored = last_settings(db, stage)
    kept = {name: value for name, value in stored.items() if name in stage.defaults}
    chosen = {name: value for name, value in choices.items() if value is not None}
    settings = json.loads(json.dumps({**stage.defaults, **kept, **chosen}))
    is_same = settings == {**stage.defaults, **stored}  # a setting that a later release added had its default
    if is_same and is_current(db, *_with_needs(stage)):
        return False
    # Something will be computed. Opening the file for it later would discard the digests taken in between.
    with db.computing(only=()):
        for needed in stage.needs:
            refresh(db, needed)
        if not (is_same and is_current(db, stage)):
            _compute(db, stage, settings, keeps_lemmas=is_same)
    return True


def mark_current(db: Database, stage: Stage, settings: dict[str, Any], note: str | None = None) -> None:
    """Record that the stage's outputs follow from its inputs as they now are."""
    parts = _parts(db, stage)
    digests = db.fingerprints(parts)
    versions = {name: _version_of(name) for name in _LIBRARIES}
    versions |= {name: sys.modules[name].__version__ for name in _IF_IMPORTED if name in sys.modules}
    versions["pdevdb"] = __version__
    row = (stage.name, note, json.dumps(settings), settings.get("seed"), list(stage.writes))
    maps = (list(digests), list(digests.values()), list(versions), list(versions.values()))
    with db.computing(only=("result", "detail.result_lemma")):
        db.execute("DELETE FROM result WHERE stage = ?", stage.name)
        db.execute(_RECORD, *row, *maps, stage.by_lemma)
        db.execute("DELETE FROM detail.result_lemma WHERE stage = ?", stage.name)
        if stage.by_lemma:
            db.execute(f"INSERT INTO detail.result_lemma SELECT ?, * FROM ({db.digests.by_lemma(parts)})", stage.name)


@cache
def _version_of(library: str) -> str:
    from importlib import metadata  # It is slow to import, and only a command that computes needs it.

    return metadata.version(library)


def _parts(db: Database, stage: Stage) -> list[str]:
    return sorted({db.digests.spell_out(part) for part in stage.reads + stage.writes})


def _has_new_input(db: Database, stage: Stage, result: freshness.Result) -> bool:
    """Say whether the stage now has rows to read in a table that its result, an earlier release's, did not use."""
    used = {table_of(part) for part in result.fingerprints}
    new_parts = [part for part in stage.reads if table_of(part) not in used]
    return any(digest != "0" for digest in db.fingerprints(new_parts).values())


def _with_needs(stage: Stage) -> list[Stage]:
    return [stage, *(each for needed in stage.needs for each in _with_needs(needed))]


def _compute(db: Database, stage: Stage, settings: dict[str, Any], *, keeps_lemmas: bool) -> None:
    with db.computing(only=stage.writes), working(stage.name.capitalize()):
        standing = _partly_standing(db, stage) if keeps_lemmas else None
        if stage.by_lemma:
            due = freshness.due_lemmas(db.digests, standing) if standing else db.digests.by_lemma(stage.reads)
            db.execute(f"CREATE OR REPLACE TEMP TABLE due_lemma AS SELECT lemma FROM ({due})")
        freshness.clear(db.connection, stage.writes, lemmas="due_lemma" if standing else None)
        note = stage.compute(db, **settings)
    mark_current(db, stage, settings, note)


def _partly_standing(db: Database, stage: Stage) -> freshness.Result | None:
    """Return the stage's last result, if its rows may stay for the lemmas that have not changed."""
    result = db.results().get(stage.name)
    if result is None or not (stage.by_lemma and result.by_lemma):
        return None
    return None if result.superseded or _has_new_input(db, stage, result) else result
