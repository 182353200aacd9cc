"""The rules on facts that the schema does not hold, seen to before any result is made from them.

The loader keeps these rules; this is for rows written by SQL or by another tool.
"""

from typing import Any

from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, Stage

# An index on these keys would take more time and memory than the whole analysis.
_KEYS = {
    "rating": "lemma, kwic_id, pattern_id, annotator",
    "best_pattern": "lemma, kwic_id, annotator, pattern_id",
    "entailment": "lemma, pattern_a, pattern_b, annotator",
}
_NAMED = {  # each table, and the rows that other tables expect it to have
    "annotator": " UNION ".join(f"SELECT DISTINCT annotator FROM {table}" for table in _KEYS),
    "kwic": "SELECT DISTINCT lemma, kwic_id FROM rating UNION SELECT lemma, kwic_id FROM best_pattern",
    "pattern": """
        SELECT DISTINCT lemma, pattern_id FROM rating
        UNION SELECT lemma, pattern_id FROM best_pattern WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
        UNION SELECT lemma, unnest([pattern_a, pattern_b]) FROM entailment""",
    "lemma": "SELECT lemma FROM pattern UNION SELECT lemma FROM kwic",
}
_REMEDY = "Mend the table with `pdevdb sql --write`."


def _complete_judgments(db: Database) -> None:
    """Check the judgments, and give whatever they name a row of its own, as the loader does."""
    check_judgments(db)
    with db.writing(only=_NAMED):
        for table, named in _NAMED.items():
            key = ", ".join(db.sql(named).columns)
            db.execute(f"INSERT INTO {table} BY NAME FROM ({named}) ANTI JOIN {table} USING ({key}) ORDER BY ALL")
        db.execute("UPDATE kwic SET target_start = NULL, target_end = NULL WHERE target_end > length(text)")


def check_judgments(db: Database) -> None:
    scales = db.execute("SELECT scale_min, scale_max FROM study").fetchall()
    if len(scales) != 1:
        raise PdevdbError(f"The table study must have one row, and has {len(scales)}", _REMEDY)
    [(low, high)] = scales
    if rating := _first(db, "FROM rating WHERE NOT coalesce(score BETWEEN ? AND ?, false)", low, high):
        if low is None or high is None:
            raise PdevdbError("The study has ratings but no scale", "Set scale_min and scale_max in the table study.")
        raise PdevdbError(f"A rating is off the scale of {low:g} to {high:g}: {rating}", _REMEDY)
    for table, key in _KEYS.items():
        hashes = db.arrays(f"SELECT hash({key}) AS key FROM {table}")["key"]
        hashes.sort()  # far cheaper than the exact search
        repeated = f"SELECT {key} FROM {table} GROUP BY ALL HAVING count(*) > 1"
        if (hashes[1:] == hashes[:-1]).any() and (judgment := _first(db, repeated)):
            raise PdevdbError(f"The table {table} has the same judgment twice: {judgment}", _REMEDY)
    pairs = "(SELECT DISTINCT pattern_a, pattern_b FROM entailment)"
    if pair := _first(db, f"FROM {pairs} WHERE natural_key(pattern_a) > natural_key(pattern_b)"):
        raise PdevdbError(f"The table entailment has a pair with the later pattern first: {pair}", _REMEDY)


def _first(db: Database, query: str, *parameters: object) -> str:
    """The query's first row in words, or nothing."""
    rows = db.records(f"{query} LIMIT 1", *parameters)
    return ", ".join(f"{column} {value}" for row in rows for column, value in row.items())


def _compute_slots(db: Database, **settings: Any) -> None:
    from pdevdb.facts.slots import compute

    compute(db, **settings)


JUDGMENT_CHECK = Stage(
    "judgment check",
    compute=_complete_judgments,
    reads=(*_KEYS, "study(scale_min, scale_max)", "annotator", "kwic", "pattern(lemma, pattern_id)", "lemma"),
    writes=(),
)
SLOTS = Stage(
    "slots",
    compute=_compute_slots,
    reads=("pattern(lemma, pattern_id, definition)", "label_alias", "study(language)"),
    writes=("slot", "slot_label"),
    needs=(JUDGMENT_CHECK,),
)
