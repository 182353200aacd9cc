"""A lemma's lines as left context, node and right context, filtered and sorted."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pdevdb.classify.constructions import constructions, framed_lines
from pdevdb.reading.readers.tags import TAGGER
from pdevdb.store import Database

Record = dict[str, Any]

_WORD = re.compile(r"\w+")


def concordance(db: Database, lemma: str, tags: Sequence[str], *, untagged: bool) -> list[Record]:
    """Return the lines with one of the tags, or with none if `untagged`; or else all. A line without a text is none."""
    return db.records(
        r"""
        SELECT lemma, kwic_id, pattern_id, exploitation,
            trim(regexp_replace(kwic.text[:start], '\s+', ' ', 'g')) AS "left",
            trim(regexp_replace(kwic.text[start + 1:finish], '\s+', ' ', 'g')) AS node,
            trim(regexp_replace(kwic.text[finish + 1:], '\s+', ' ', 'g')) AS "right"
        FROM kwic
        LEFT JOIN detail.located_line AS located USING (lemma, kwic_id)
        LEFT JOIN (SELECT *, true AS is_tagged FROM detail.line_tag) USING (lemma, kwic_id)
        LEFT JOIN (  -- The lexicographer's own comes first, since these rows load as their tags.
            SELECT kwic_id, pattern_id, first(exploitation ORDER BY annotator <> $4, exploitation NULLS FIRST)
                AS exploitation
            FROM detail.included_best_pattern WHERE lemma = $1 GROUP BY kwic_id, pattern_id
        ) USING (kwic_id, pattern_id),
        LATERAL (SELECT coalesce(located.target_start, 0) AS start, coalesce(located.target_end, 0) AS finish)
        WHERE lemma = $1 AND kwic.text IS NOT NULL
            AND (list_contains($2::VARCHAR[], pattern_id) OR if($3, is_tagged IS NULL, len($2::VARCHAR[]) = 0))
        ORDER BY natural_key(kwic_id)
        """,
        lemma,
        list(tags),
        untagged,
        TAGGER,
    )


def sorted_by_side(lines: list[Record], side: str) -> list[Record]:
    """Sort by the words on one side, from the verb outwards. Case and punctuation do not count."""
    step = -1 if side == "left" else 1
    return sorted(lines, key=lambda line: _WORD.findall(line[side].casefold())[::step])


def grouped(db: Database, lemma: str, lines: list[Record]) -> list[Record]:
    """Add each line's construction, and put the largest groups first. Within one, the order stays."""
    names = constructions(framed_lines(db, lemma, [line["kwic_id"] for line in lines]))
    named = [line | {"construction": names.get(line["kwic_id"], "verb not found")} for line in lines]
    sizes = Counter(line["construction"] for line in named)
    return sorted(named, key=lambda line: (-sizes[line["construction"]], line["construction"]))
