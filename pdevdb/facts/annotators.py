"""Leave an annotator out of every result, and bring them back. Their judgments stay in the file."""

from collections.abc import Iterable

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import listed
from pdevdb.facts.writer import revising
from pdevdb.store import Database


def set_excluded(db: Database, annotators: Iterable[str], *, excluded: bool, why: str | None = None) -> list[str]:
    """Exclude or include the annotators, and return all those who are now excluded."""
    known: dict[str, bool] = dict(db.execute("SELECT annotator, excluded FROM annotator ORDER BY ALL").fetchall())
    spelt = {name.casefold(): name for name in known}
    wanted = dict(known)
    for given in annotators:
        name = given if given in known else spelt.get(given.strip().casefold())
        if not name:
            raise PdevdbError(f"The study has no annotator {given!r}", f"It has: {', '.join(known) or 'none'}.")
        wanted[name] = excluded
    left_out = [name for name in wanted if wanted[name]]
    if wanted != known:
        changed = [name for name in wanted if wanted[name] != known[name]]
        with revising(db, "exclude" if excluded else "include", listed(changed), why, lemmas=[], tables=["annotator"]):
            db.execute("UPDATE annotator SET excluded = annotator IN ?::VARCHAR[]", left_out)
    return left_out
