"""Lines with what fills their slots, and their constructions. A construction is a reading aid, and no pattern."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pdevdb.classify.parses import parse_missing
from pdevdb.store import Database
from pdevdb.text.frames import Filler

Part = tuple[str, str]  # a slot and its marker

_ORDER = ("particle", "indirect_object", "object", "complement", "clause", "adverbial")
_NAMES = {
    ("clause", "that"): "that-clause",
    ("clause", "wh"): "wh-clause",
    ("clause", "to inf"): "to-infinitive",
    ("clause", "inf"): "infinitive",
    ("clause", "ing"): "-ing",
    ("complement", "adj"): "adjective",
    ("complement", "n"): "noun",
}
_FEWEST_WITH_PREPOSITION = 3


class FramedLine(NamedTuple):
    kwic_id: str
    fillers: list[Filler]

    @property
    def parts(self) -> tuple[Part, ...]:
        """The slots after the verb, in a fixed order."""
        found = {(filler.slot, filler.marker) for filler in self.fillers if filler.slot != "subject"}
        return tuple(sorted(found, key=lambda part: (_ORDER.index(part[0]), part[1])))

    @property
    def core(self) -> tuple[Part, ...]:
        """The parts without prepositional phrases, which are often no part of a pattern."""
        return tuple(part for part in self.parts if part[0] != "adverbial")


def framed_lines(db: Database, lemma: str, kwic_ids: Sequence[str]) -> list[FramedLine]:
    """Return those of the lines that have a target, in the order given. Each is parsed only once in a study."""
    lines = "FROM detail.located_line WHERE lemma = $1 AND kwic_id IN (SELECT unnest($2::VARCHAR[]))"
    parse_missing(db, "detail.line_frame", lines, lemma, list(kwic_ids))
    query = f"""
        SELECT kwic_id, slots, markers, words, kinds FROM ({lines})
        JOIN detail.line_frame ON line_frame.line_key = line_key(text, target_start, target_end)"""
    fillers = {
        kwic_id: list(map(Filler, *columns))
        for kwic_id, *columns in db.execute(query, lemma, list(kwic_ids)).fetchall()
    }
    return [FramedLine(kwic_id, fillers[kwic_id]) for kwic_id in kwic_ids if kwic_id in fillers]


def lines_by_tag(
    db: Database, lemma: str, patterns: Sequence[str], *, without: Sequence[str] = ()
) -> dict[str, list[FramedLine]]:
    """Return the distinct lines of each of these patterns that has any. An exploitation does not show the norm."""
    query = """
        SELECT kwic_id, pattern_id FROM detail.tagged_line
        ANTI JOIN (
            SELECT lemma, kwic_id FROM detail.included_best_pattern WHERE exploitation IS NOT NULL
            UNION SELECT lemma, kwic_id FROM adjudication WHERE exploitation IS NOT NULL
        ) USING (lemma, kwic_id)
        WHERE lemma = ? AND kwic_id = first_copy AND pattern_id IN ?::VARCHAR[] AND kwic_id NOT IN ?::VARCHAR[]
        ORDER BY natural_key(pattern_id), natural_key(kwic_id)"""
    tags = dict(db.execute(query, lemma, list(patterns), list(without)).fetchall())
    found: dict[str, list[FramedLine]] = {}
    for line in framed_lines(db, lemma, list(tags)):
        found.setdefault(tags[line.kwic_id], []).append(line)
    return found


def constructions(lines: Sequence[FramedLine]) -> dict[str, str]:
    """Return each line's construction by its id. A preposition counts only if several lines have it."""
    n_lines = Counter(line.parts for line in lines)
    return {
        line.kwic_id: construction_name(line.parts if n_lines[line.parts] >= _FEWEST_WITH_PREPOSITION else line.core)
        for line in lines
    }


def construction_name(parts: Sequence[Part]) -> str:
    """Return a name such as `verb + object + into`."""
    return " + ".join(["verb", *map(part_name, parts)]) if parts else "verb alone"


def part_name(part: Part) -> str:
    slot, marker = part
    if slot == "adverbial":
        return f"{marker} ..."
    return _NAMES.get(part) or marker or slot.replace("_", " ")
