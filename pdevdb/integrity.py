"""The rules on ratings that the schema cannot hold, checked before any result is made from them.

The loader keeps these rules; this is for ratings written by SQL or by another tool.
"""

from pdevdb.errors import PdevdbError
from pdevdb.store import Database, Stage

RATING_CHECK = Stage(
    "rating check", compute=f"{__name__}:check_ratings", reads=("rating", "study(scale_min, scale_max)"), writes=()
)

_KEY = "lemma, kwic_id, pattern_id, annotator"
_REMEDY = "Mend the table with `pdevdb sql --write`."


def check_ratings(db: Database) -> None:
    [(low, high)] = db.execute("SELECT scale_min, scale_max FROM study").fetchall()
    off_scale = f"SELECT {_KEY}, score FROM rating WHERE NOT coalesce(score BETWEEN ? AND ?, false) LIMIT 1"
    for rating in db.records(off_scale, low, high):
        if low is None or high is None:
            raise PdevdbError("The study has ratings but no scale", "Set scale_min and scale_max in the table study.")
        raise PdevdbError(f"A rating is off the scale of {low:g} to {high:g}: {_describe(rating)}", _REMEDY)
    hashes = db.arrays(f"SELECT hash({_KEY}) AS key FROM rating")["key"]
    hashes.sort()
    if (hashes[1:] == hashes[:-1]).any():  # far cheaper than the exact search
        for rating in db.records(f"SELECT {_KEY} FROM rating GROUP BY ALL HAVING count(*) > 1 LIMIT 1"):
            raise PdevdbError(f"The table rating has the same rating twice: {_describe(rating)}", _REMEDY)


def _describe(rating: dict[str, object]) -> str:
    return ", ".join(f"{column} {value}" for column, value in rating.items())
