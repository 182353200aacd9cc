"""Tag new lines with the trained classifier, a chunk at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from pdevdb.classify.features import Examples
from pdevdb.classify.inputs import Use
from pdevdb.classify.learning import Classifier
from pdevdb.classify.models import tagging_encoder
from pdevdb.classify.pool import as_guesses
from pdevdb.classify.training import stored_classifier
from pdevdb.classify.vectors import line_vectors
from pdevdb.reading.batch import by_column
from pdevdb.store import Database, Rows

_CHUNK = 2048

# The pattern, its confidence and the runner-up.
Tag = tuple[str | None, float | None, str | None]
Tagger = Callable[[Sequence[Use]], list[Tag]]
_NO_TAG: Tag = (None, None, None)


class Prediction(NamedTuple):
    """`lemma` is None if the line has no verb that the classifier knows; `predicted_pattern` also if it abstains."""

    file: str
    line: int
    kwic_id: str | None
    reference: str | None
    lemma: str | None
    predicted_pattern: str | None
    confidence: float | None
    runner_up: str | None
    left: str
    node: str
    right: str


def predictions(db: Database, uses: Iterator[Use], settings: dict[str, Any], precision: float) -> Iterator[Prediction]:
    tagger = _paper(db, settings) if settings["model"] == "paper" else _linear(db, settings["encoder"], precision)
    for chunk in iter(lambda: list(islice(uses, _CHUNK)), []):
        known = [use for use in chunk if use.lemma]
        tags = iter(tagger(known) if known else [])
        for use in chunk:
            text, start, end = use.line
            place = (use.file, use.number, use.kwic_id, use.reference)
            tag = next(tags) if use.lemma else _NO_TAG
            yield Prediction(*place, use.lemma, *tag, text[:start].strip(), text[start:end], text[end:].strip())


def as_rows(db: Database, records: Iterable[Prediction]) -> Rows:
    import pandas as pd

    return db.rows(pd.DataFrame(list(records), columns=list(Prediction._fields)))


def _linear(db: Database, encoder_name: str, precision: float) -> Tagger:
    encoder = tagging_encoder(encoder_name) if encoder_name else None
    classifier_of: Callable[[str | None], Classifier] = cache(partial(stored_classifier, db))

    def tag(uses: Sequence[Use]) -> list[Tag]:
        lines = [use.line for use in uses]
        examples = Examples.of(lines, line_vectors(db, encoder, lines))
        rows_of: dict[str | None, list[int]] = {}
        for row, use in enumerate(uses):
            rows_of.setdefault(use.lemma, []).append(row)
        tags = [_NO_TAG] * len(uses)
        for lemma, rows in rows_of.items():
            classifier = classifier_of(lemma)
            choices = classifier.choose(examples.take(np.array(rows)))
            is_safe = classifier.safe_precision(choices.confidence) >= precision
            for row, guess, safe in zip(rows, as_guesses(choices, classifier.patterns), is_safe, strict=True):
                tags[row] = guess if safe else (None, guess.confidence, None)
        return tags

    return tag


def _paper(db: Database, settings: dict[str, Any]) -> Tagger:
    from pdevdb.classify import parses, voting

    parser = cache(partial(parses.parser_for, db))

    def tag(uses: Sequence[Use]) -> list[Tag]:
        raw = [use.line for use in uses if use.tree is None]
        parsed = parses.parse_lines(parser(), raw) if raw else iter([])
        rows = []
        for number, use in enumerate(uses):
            contexts = parses.contexts(use.tree, use.line.start, use.line.end) if use.tree else next(parsed)
            rows += [(use.lemma, str(number), *context) for context in contexts]
        if not rows:
            return [_NO_TAG] * len(uses)
        with db.registered("new_context", by_column("lemma kwic_id relation collocate", rows)):
            voting.relate(db, "new_context")
            votes = voting.vote(db, "detail.line_context", "new_context", settings["minscore"], settings["mindiff"])
        found = [votes.get((use.lemma or "", str(number)), voting.NO_VOTE) for number, use in enumerate(uses)]
        return [(vote.pattern, None, vote.runner_up) if vote.pattern else _NO_TAG for vote in found]

    return tag


def percentages(db: Database, tagged: Iterable[Prediction]) -> Rows:
    """Return each pattern's share of its lemma's lines. Abstentions have a row without a pattern."""
    counts = Counter((row.lemma, row.predicted_pattern) for row in tagged if row.lemma)
    return db.sql(
        """
        SELECT lemma, pattern_id, round(100 * n_lines / sum(n_lines) OVER (PARTITION BY lemma), 1) AS percent,
            n_lines, definition, implicature
        FROM (SELECT unnest(?::VARCHAR[]) AS lemma, unnest(?::VARCHAR[]) AS pattern_id, unnest(?::INT[]) AS n_lines)
        LEFT JOIN (SELECT lemma, pattern_id, definition, implicature FROM pattern) USING (lemma, pattern_id)
        ORDER BY lemma, natural_key(pattern_id)
        """,
        [lemma for lemma, _ in counts],
        [pattern for _, pattern in counts],
        list(counts.values()),
    )
