"""The variables that a formula can name: the view `analysis`, slot distances, and the user's own columns."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from pdevdb.analysis.regression.cells import OPACITY
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, quote_text

_PAIR = ["lemma", "pattern_a", "pattern_b"]
_OF_METHOD = ("distance", "n_unmatched_slots")
_ANALYSIS = (*_PAIR, "kwic_id", "rivalry", *_OF_METHOD, "finite", "opacity", "entailment")
# A comma is a decimal mark unless it could be one of thousands; the column is then categories, and shows as such.
_NUMBER = r"TRY_CAST(if(value SIMILAR TO '-?[1-9]\d{0,2},\d{3}', value, replace(value, ',', '.')) AS DOUBLE)"


class Folded(NamedTuple):
    """Rows of rivalry that agree in all the variables make one row here."""

    variables: pd.DataFrame
    sums: pd.DataFrame  # with the same index: their number `n`, their `mean` rivalry, and its `scatter` about that


class Variables:
    def __init__(self, db: Database) -> None:
        self._db = db
        slots = db.value("SELECT list(DISTINCT slot ORDER BY slot) FROM slot_distance") or []
        self._slots = {f"{slot}_distance": slot for slot in slots}
        # name -> the header, and which pattern of the pair the value is taken from, if it is a pattern's
        self._extras: dict[str, tuple[str, str | None]] = {}
        of_pattern = "SELECT name, bool_or(pattern_id IS NOT NULL AND pattern_b IS NULL) FROM extra_value GROUP BY name"
        for header, is_of_pattern in sorted(db.execute(of_pattern).fetchall()):
            is_taken = header in _ANALYSIS or header in self._slots
            self._extras[f"own_{header}" if is_taken else header] = (header, None)
            if is_of_pattern:
                self._extras |= {f"{header}_{side}": (header, f"pattern_{side}") for side in "ab"}
        self.names = list(dict.fromkeys([*_ANALYSIS, *self._slots, *self._extras]))

    def hidden(self, names: Sequence[str]) -> list[str]:
        """Those of pdevdb's variables that have the name of one of the user's columns."""
        return [name for name in dict.fromkeys(names) if self._extras.get(f"own_{name}") == (name, None)]

    def depend_on_method(self, names: Sequence[str]) -> bool:
        return any(name in _OF_METHOD or name in self._slots for name in names)

    def folded(self, names: Sequence[str], method: str | None) -> Folded:
        """The rows of rivalry, sorted, with the lemma and the variables named. Text is categorical."""
        names = list(dict.fromkeys(["lemma", *names]))
        selected, joins = [], []
        for number, name in enumerate(names):
            if name in _ANALYSIS:
                selected.append(f"analysis.{name}::DOUBLE" if name == "finite" else f"analysis.{name}")
                continue
            source, keys = self._slot(name) if name in self._slots else self._extra(*self._extras[name])
            joins.append(f"LEFT JOIN ({source}) AS v{number} USING ({', '.join(keys)})")
            selected.append(f"v{number}.value")
        frame = self._db.execute(
            f"""
            SELECT {", ".join(selected)}, count(*)::DOUBLE AS n, stable_sum(rivalry) / n AS mean,
                stable_sum(rivalry * rivalry) - n * mean * mean AS scatter
            FROM analysis {" ".join(joins)} WHERE analysis.method = $1 GROUP BY {", ".join(selected)} ORDER BY ALL
            """,
            method or "paper",  # without distances, any method has the same rows
        ).df()
        frame, sums = frame.iloc[:, : len(names)].set_axis(names, axis=1), frame.iloc[:, len(names) :]
        types = {name: float if pd.api.types.is_numeric_dtype(frame[name]) else "category" for name in names}
        opacity = {"opacity": pd.CategoricalDtype(list(OPACITY))} if "opacity" in names else {}
        return Folded(frame.astype(types | opacity), sums)

    def _slot(self, name: str) -> tuple[str, list[str]]:
        slot = quote_text(self._slots[name])
        return (
            f"SELECT {', '.join(_PAIR)}, distance AS value FROM slot_distance WHERE method = $1 AND slot = {slot}",
            _PAIR,
        )

    def _extra(self, header: str, side: str | None) -> tuple[str, list[str]]:
        """A query for the column's value at its own level, and its keys. Numbers are averaged over annotators."""
        cells = f"""(
            FROM extra_value ANTI JOIN (FROM annotator WHERE excluded) USING (annotator)
            WHERE name = {quote_text(header)} AND upper(value) NOT IN ('NA', 'N/A', '#N/A', '-')
        )"""
        [(of_kwic, of_pair, numeric)] = self._db.execute(
            f"SELECT count(kwic_id) > 0, count(pattern_b) > 0, count({_NUMBER}) = count(*) FROM {cells}"
        ).fetchall()
        keys = {"lemma": "lemma"} | ({"kwic_id": "kwic_id"} if of_kwic else {})
        if of_pair:
            keys |= {"pattern_a": "pattern_id", "pattern_b": "pattern_b"}
        elif side:
            keys[side] = "pattern_id"
        grouped = f"FROM {cells} GROUP BY {', '.join(keys.values())}"
        if self._db.value(
            f"SELECT 1 {grouped}{', annotator' if numeric else ''} HAVING min(value) <> max(value) LIMIT 1"
        ):
            sides = f"{header}_a" in self._extras and not side
            raise PdevdbError(
                f"The column {header!r} has several values for one row of rivalry",
                f"Use {header}_a and {header}_b, its values for each pattern." if sides else "Leave it out.",
            )
        columns = ", ".join(f"{column} AS {key}" for key, column in keys.items())
        return f"SELECT {columns}, {f'avg({_NUMBER})' if numeric else 'min(value)'} AS value {grouped}", list(keys)
