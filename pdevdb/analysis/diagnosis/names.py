"""What patterns are called wherever people read them. The macro detail.pattern_names is the definition."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pdevdb.common.wording import listed
from pdevdb.store import Database

_SENSE_KEY = re.compile(r"\w[\w.'/-]*%\d:\d\d:\d\d(?::[\w.'-]*:\d*)?")


class Name(NamedTuple):
    label: str  # Commands take it in place of the id.
    gist: str  # A few words of the meaning; empty if the pattern has no wording.
    whole: str


@dataclass
class Names:
    """The names in one entry. A tag that is no pattern, such as unclassified, is its own name."""

    known: dict[str, Name] = field(default_factory=dict)

    def of(self, pattern_id: str) -> Name:
        return self.known.get(pattern_id) or Name(pattern_id, "", pattern_id)

    def label(self, pattern_id: str) -> str:
        return self.of(pattern_id).label

    def whole(self, pattern_id: str) -> str:
        return self.of(pattern_id).whole

    def listed(self, pattern_ids: Iterable[str]) -> str:
        return listed([self.whole(pattern_id) for pattern_id in pattern_ids])

    def shorten(self, text: str) -> str:
        """Return a stored sentence with labels in place of the ids in it."""
        return _SENSE_KEY.sub(lambda key: self.label(key[0]), text)


def names_by_lemma(db: Database, lemmas: Sequence[str]) -> defaultdict[str, Names]:
    return _read(db, "FROM pattern WHERE lemma IN $1::VARCHAR[]", list(lemmas))


def names_of(db: Database, lemma: str) -> Names:
    return names_by_lemma(db, [lemma])[lemma]


def labelled_texts(db: Database, texts: Sequence[str]) -> list[str]:
    """Return sentences about any lemmas with labels in place of the ids, even of patterns that an edit has removed."""
    keys = list({key for text in texts for key in _SENSE_KEY.findall(text)})
    if not keys:
        return list(texts)
    patterns = """
        SELECT lemma, pattern_id, definition, implicature FROM pattern
        WHERE lemma IN (SELECT lemma FROM pattern WHERE pattern_id IN $1::VARCHAR[])
        UNION ALL
        SELECT key, key, NULL, NULL FROM unnest($1::VARCHAR[]) AS keys(key) ANTI JOIN pattern ON key = pattern_id
    """
    entries = _read(db, patterns, keys).values()
    names = Names({pattern_id: name for entry in entries for pattern_id, name in entry.known.items()})
    return [names.shorten(text) for text in texts]


def names_in_round(db: Database, lemma: str, round_name: str) -> Names:
    """Return the names by the ids and the wording that a round first saw."""
    patterns = """
        SELECT lemma, id_in_round AS pattern_id, definition, implicature FROM detail.round_pattern
        WHERE lemma = ? AND round = ?
        QUALIFY row_number() OVER (PARTITION BY id_in_round ORDER BY version) = 1
    """
    return _read(db, patterns, lemma, round_name)[lemma]


def _read(db: Database, patterns: str, *parameters: object) -> defaultdict[str, Names]:
    query = f"WITH wanted AS ({patterns}) FROM detail.pattern_names('wanted')"
    names: defaultdict[str, Names] = defaultdict(Names)
    for lemma, pattern_id, label, gist, whole in db.execute(query, *parameters).fetchall():
        names[lemma].known[pattern_id] = Name(label, gist, whole)
    return names
