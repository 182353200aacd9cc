"""The columns of the user's files that pdevdb does not know, as variables of a formula."""

from collections.abc import Collection
from typing import NamedTuple, NoReturn

from pdevdb.analysis.regression.syntax import spelled
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, quote_text

# A comma is a decimal mark unless it could be one of thousands; the column is then categories, and shows as such.
_NUMBER = r"TRY_CAST(if(value SIMILAR TO '-?[1-9]\d{0,2},\d{3}', value, replace(value, ',', '.')) AS DOUBLE)"
_HEADERS = """
    SELECT name, bool_or(pattern_id IS NOT NULL AND pattern_b IS NULL) FROM extra_value GROUP BY name ORDER BY name
"""


class Source(NamedTuple):
    """A query for a variable's `value`, and the columns to join it on."""

    query: str
    keys: list[str]


class OwnColumn:
    """One variable. `side` is pattern_a or pattern_b if it is the column's value for one pattern of a pair."""

    def __init__(self, db: Database, name: str, header: str, left_out: str, side: str = "", whole: str = "") -> None:
        self._db = db
        self.name = name
        self.header = header
        self.side = side
        self._whole = whole  # the name of the same column without a side
        self._cells = f"""(
            FROM extra_value ANTI JOIN {left_out} USING (annotator)
            WHERE name = {quote_text(header)} AND upper(value) NOT IN ('NA', 'N/A', '#N/A', '-')
        )"""

    def for_rivalry(self) -> Source:
        """Return the values for rows of rivalry. Numbers are averaged over annotators."""
        keys = {key: key for key in self._keys("kwic_id")}  # the row's column, and ours
        if "pattern_b" in self._keys("pattern_b"):
            keys |= {"pattern_a": "pattern_id", "pattern_b": "pattern_b"}
        elif self.side:
            keys[self.side] = "pattern_id"
        averaged = ["annotator"] if self._is_numeric() else []
        if not self._follows_from([*keys.values(), *averaged]):
            self._refuse_for_rivalry([*keys.values(), *averaged])
        return self._source(keys)

    def for_scores(self) -> Source:
        """Return the values for single ratings."""
        if self.side:
            raise PdevdbError(
                f"{self.name} is of a pair of patterns, and a score of one", f"Use {spelled(self._whole)}."
            )
        if "pattern_b" in self._keys("pattern_b"):
            raise PdevdbError(
                f"The column {self.header!r} is of pairs of patterns", "Leave it out of a model of score."
            )
        keys = self._keys("kwic_id", "pattern_id", "annotator")
        if not self._follows_from(keys):
            raise PdevdbError(f"The column {self.header!r} has several values for one rating", "Leave it out.")
        return self._source({key: key for key in keys})

    def is_of_annotators(self) -> bool:
        """Say whether each annotator has one value, as with their group or their age."""
        return "annotator" in self._keys("annotator") and self._follows_from(["annotator"])

    def _refuse_for_rivalry(self, keys: list[str]) -> NoReturn:
        cause = f"The column {self.header!r} has several values for one row of rivalry"
        if "pattern_b" in keys:
            raise PdevdbError(cause, "Leave it out.")
        if self._follows_from([*keys, "pattern_id"]):
            sides = " and ".join(spelled(f"{self.header}_{side}") for side in "ab")
            raise PdevdbError(cause, f"Use {sides}, its values for each pattern.")
        if self._follows_from(self._keys("kwic_id", "pattern_id", "annotator")):
            raise PdevdbError(f"{cause}, which pools the annotators", score_advice(self._whole or self.name))
        raise PdevdbError(cause, "Leave it out.")

    def _keys(self, *candidates: str) -> list[str]:
        """Return the lemma, and those of the candidates that the column's cells have."""
        given = [key for key in candidates if self._db.value(f"SELECT count({key}) FROM {self._cells}")]
        return ["lemma", *given]

    def _is_numeric(self) -> bool:
        return bool(self._db.value(f"SELECT count({_NUMBER}) = count(*) FROM {self._cells}"))

    def _follows_from(self, keys: list[str]) -> bool:
        conflict = f"SELECT 1 FROM {self._cells} GROUP BY {', '.join(keys)} HAVING min(value) <> max(value) LIMIT 1"
        return not self._db.value(conflict)

    def _source(self, keys: dict[str, str]) -> Source:
        columns = ", ".join(f"{ours} AS {key}" for key, ours in keys.items())
        value = f"avg({_NUMBER})" if self._is_numeric() else "min(value)"
        query = f"SELECT {columns}, {value} AS value FROM {self._cells} GROUP BY {', '.join(keys.values())}"
        return Source(query, list(keys))


def own_columns(db: Database, taken: Collection[str], *, with_models: bool) -> dict[str, OwnColumn]:
    """Return the user's columns by their names in a formula. One whose header is `taken` gets the prefix own_."""
    left_out = "(FROM annotator WHERE excluded)" if with_models else "detail.left_out_annotator"
    columns = []
    for header, is_of_pattern in db.execute(_HEADERS).fetchall():
        name = f"own_{header}" if header in taken else header
        columns.append(OwnColumn(db, name, header, left_out))
        if is_of_pattern:
            columns += [OwnColumn(db, f"{header}_{side}", header, left_out, f"pattern_{side}", name) for side in "ab"]
    return {column.name: column for column in columns}


def score_advice(name: str) -> str:
    """Return the remedy for a variable that only single ratings have."""
    is_id = name in ("annotator", "pattern_id")
    formula = f"score ~ (1|{name})" if is_id else f"score ~ {spelled(name)} + (1|annotator)"
    return f'Model the single ratings instead: --formula "{formula}".'
