"""Leave an annotator out of every result, bring them back, or put them in a group. Their judgments stay in the file."""

import unicodedata
from collections.abc import Iterable

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import listed
from pdevdb.facts.writer import revising
from pdevdb.store import Database

_MOST_NAMED = 20


def set_excluded(db: Database, annotators: Iterable[str], *, excluded: bool, why: str | None = None) -> list[str]:
    """Exclude or include the annotators, and return all those who are now excluded."""
    _set_column(db, annotators, "excluded", excluded, "exclude" if excluded else "include", why)
    left_out: list[str] = db.value("SELECT list(annotator ORDER BY annotator) FROM annotator WHERE excluded") or []
    return left_out


def set_group(db: Database, group: str | None, annotators: Iterable[str], *, why: str | None = None) -> None:
    """Put the annotators in a group, or in none."""
    name = db.value("SELECT detail.group_name(?::VARCHAR)", group)
    _set_column(db, annotators, "annotator_group", name, "assign", why)


def _set_column(
    db: Database, annotators: Iterable[str], column: str, value: object, action: str, why: str | None
) -> None:
    known = dict(db.execute(f"SELECT annotator, {column} FROM annotator ORDER BY annotator").fetchall())
    spelt = {_spelling(name): name for name in known}
    names = set()
    for given in annotators:
        name = given if given in known else spelt.get(_spelling(given))
        if not name:
            everyone = listed(list(known), _MOST_NAMED) if known else "none"
            raise PdevdbError(f"The study has no annotator {given!r}", f"It has: {everyone}.")
        names.add(name)
    changed = sorted(name for name in names if known[name] != value)
    if changed:
        with revising(db, action, listed(changed), why, lemmas=[], tables=["annotator"]):
            db.execute(f"UPDATE annotator SET {column} = ? WHERE annotator IN ?::VARCHAR[]", value, changed)


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()
