"""Leave an annotator out of every result, and bring them back. Their judgments stay in the file."""

from collections.abc import Iterable

from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database


def set_excluded(db: Database, annotators: Iterable[str], *, excluded: bool) -> list[str]:
    """Exclude or include the annotators, and give all those who are now excluded."""
    known: dict[str, bool] = dict(db.execute("SELECT annotator, excluded FROM annotator ORDER BY ALL").fetchall())
    spelt = {name.casefold(): name for name in known}
    wanted = dict(known)
    for given in annotators:
        if not (name := given if given in known else spelt.get(given.strip().casefold())):
            raise PdevdbError(f"The study has no annotator {given!r}", f"It has: {', '.join(known) or 'none'}.")
        wanted[name] = excluded
    left_out = [name for name in wanted if wanted[name]]
    if wanted != known:
        with db.writing():
            db.execute("UPDATE annotator SET excluded = annotator IN ?::VARCHAR[]", left_out)
    return left_out
