"""Stages: the computations whose results are stored, and are redone only when something changed."""

import json
import pkgutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from typing import Any

from pdevdb import __version__
from pdevdb.progress import working
from pdevdb.store import freshness
from pdevdb.store.database import Database

_LIBRARIES = ("duckdb", "numpy", "scipy", "simplemma")
_IF_IMPORTED = ("gensim", "onnxruntime", "pandas", "spacy", "statsmodels")
_version_of = cache(metadata.version)


@dataclass(frozen=True)
class Stage:
    """`reads` and `writes` name a `table`, some columns, `table(a, b)`, or some rows, `table[method=paper]`."""

    name: str
    # "module:function", imported only when there is work. It takes the database and the settings as keywords,
    # finds its outputs empty, fills them, and may return a note for the user.
    compute: str
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    needs: tuple["Stage", ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)


def is_current(db: Database, *stages: Stage) -> bool:
    names = {stage.name for stage in stages}
    return names <= _standing(db) and names.isdisjoint(db.outdated())  # fingerprints last, as they are slow


def current_stages(db: Database) -> set[str]:
    return _standing(db) - db.outdated().keys()


def _standing(db: Database) -> set[str]:
    return {name for name, result in db.results().items() if not (result.stale or result.superseded)}


def last_settings(db: Database, stage: Stage) -> dict[str, Any]:
    """Those of the stage's last run, even if its result is stale; none if it never ran."""
    result = db.results().get(stage.name)
    return dict(json.loads(result.settings)) if result else {}


def refresh(db: Database, stage: Stage, tools: Mapping[str, Any] | None = None, /, **choices: Any) -> bool:
    """Make the stage's result current, and say whether that took work. A choice of None keeps the last one.

    `tools` are further arguments for its function, which do not change the result and are not stored.
    """
    stored = last_settings(db, stage)
    kept = {name: value for name, value in stored.items() if name in stage.defaults}
    chosen = {name: value for name, value in choices.items() if value is not None}
    settings = json.loads(json.dumps({**stage.defaults, **kept, **chosen}))
    is_same = settings == {**stage.defaults, **stored}  # a setting that a later release added had its default
    if is_same and is_current(db, *_with_needs(stage)):
        return False
    with db.atomic():
        for needed in stage.needs:
            refresh(db, needed)
        if not (is_same and is_current(db, stage)):
            _compute(db, stage, settings, tools or {})
    return True


def _with_needs(stage: Stage) -> list[Stage]:
    return [stage, *(each for needed in stage.needs for each in _with_needs(needed))]


def _compute(db: Database, stage: Stage, settings: dict[str, Any], tools: Mapping[str, Any]) -> None:
    with db.writing(only=stage.writes), working(stage.name.capitalize()):
        freshness.clear(db.connection, stage.writes)
        note = pkgutil.resolve_name(stage.compute)(db, **settings, **tools)
    mark_current(db, stage, settings, note)


def mark_current(db: Database, stage: Stage, settings: dict[str, Any], note: str | None = None) -> None:
    """Record that the stage's outputs follow from its inputs as they now are."""
    digests = db.fingerprints(stage.reads + stage.writes)
    versions = {name: _version_of(name) for name in _LIBRARIES}
    versions |= {name: sys.modules[name].__version__ for name in _IF_IMPORTED if name in sys.modules}
    versions["pdevdb"] = __version__
    db.execute(
        "INSERT OR REPLACE INTO result VALUES (?, false, ?, ?, ?, ?, map(?, ?), map(?, ?), timezone('UTC', now()))",
        *(stage.name, note, json.dumps(settings), settings.get("seed"), list(stage.writes)),
        *(list(digests), list(digests.values()), list(versions), list(versions.values())),
    )
