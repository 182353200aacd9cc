"""Train on four fifths of each pattern's lines and tag the rest. SQL does the scoring, in classifier_score."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import compress

import numpy as np

from pdevdb.classify import voting
from pdevdb.classify.entries import read_entries
from pdevdb.classify.features import Array
from pdevdb.classify.learning import learn
from pdevdb.classify.lines import Tagged, tagged_lines
from pdevdb.classify.models import describe_model, tagging_encoder
from pdevdb.common.errors import PdevdbError
from pdevdb.common.progress import track
from pdevdb.common.wording import counted
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

Lines = Mapping[str, list[Tagged]]
Splits = Mapping[int, Mapping[str, Array]]  # by seed and lemma: which lines are for the test
# The seed, the line, the predicted pattern, its confidence and its safe precision.
Outcome = tuple[int, Tagged, str | None, float, float]

_TEST_SHARE = 0.2


def compute(
    db: Database, *, models: list[str], seeds: int, encoder: str, minscore: float, mindiff: float, **_: object
) -> str:
    tagged = tagged_lines(db)
    splits = {seed: {lemma: split(rows, seed) for lemma, rows in tagged.items()} for seed in range(1, seeds + 1)}
    if not any(is_test.any() for is_test in splits[1].values()):
        raise PdevdbError("No pattern has two distinct tagged lines, so none can be tested on", "Tag more lines.")
    _store(db, "majority", _majority(tagged, splits))
    for model in models:
        if model == "paper":
            _store(db, model, _paper(db, tagged, splits, minscore, mindiff))
        else:
            _store(db, model, _linear(db, tagged, splits, tagging_encoder(encoder) if model == "encoder" else None))
    described = "; ".join(describe_model(db, model, encoder) for model in models)
    return f"Models: {described}. Mean of {counted(seeds, 'random 80:20 split')} of each pattern's lines."


def split(rows: Sequence[Tagged], seed: int) -> Array:
    """Return which lines are for the test: a fifth of each pattern's, at least one, and never more than half."""
    counts = Counter(row.pattern_id for row in rows)
    wanted = {pattern: min(max(round(_TEST_SHARE * n), 1), n // 2) for pattern, n in counts.items()}
    is_test = np.zeros(len(rows), bool)
    # Shuffled by digest, so that a lemma's split depends on nothing but its lines and the seed.
    digests = [sha256(f"{seed}:{row.line.start}:{row.line.text}".encode()).digest() for row in rows]
    for i in sorted(range(len(rows)), key=digests.__getitem__):
        is_test[i] = wanted[rows[i].pattern_id] > 0
        wanted[rows[i].pattern_id] -= 1
    return is_test


def _majority(tagged: Lines, splits: Splits) -> Iterator[Outcome]:
    for seed, tests in splits.items():
        for lemma, rows in tagged.items():
            [(commonest, _)] = Counter(row.pattern_id for row in compress(rows, ~tests[lemma])).most_common(1)
            yield from ((seed, row, commonest, np.nan, np.nan) for row in compress(rows, tests[lemma]))


def _linear(db: Database, tagged: Lines, splits: Splits, encoder: Encoder | None) -> Iterator[Outcome]:
    lines = {lemma: [row.line for row in rows] for lemma, rows in tagged.items()}
    for lemma, examples, dictionary in track(read_entries(db, lines, encoder), "Testing", len(lines)):
        tags = np.array([row.pattern_id for row in tagged[lemma]], object)
        for seed, tests in splits.items():
            training, testing = np.flatnonzero(~tests[lemma]), np.flatnonzero(tests[lemma])
            classifier = learn(examples.take(training), tags[training], dictionary).classifier
            best, _, confidence = classifier.choose(examples.take(testing))
            safe = classifier.safe_precision(confidence)
            for place, row in enumerate(testing):
                yield seed, tagged[lemma][row], classifier.patterns[best[place]], confidence[place], safe[place]


def _paper(db: Database, tagged: Lines, splits: Splits, minscore: float, mindiff: float) -> Iterator[Outcome]:
    voting.relate(db, "detail.line_context")
    for seed, tests in splits.items():
        rows = [row for lemma in tagged for row in compress(tagged[lemma], tests[lemma])]
        with db.registered("tested", {"lemma": [row.lemma for row in rows], "kwic_id": [row.kwic_id for row in rows]}):
            votes = voting.vote(
                db,
                "(FROM detail.line_context ANTI JOIN tested USING (lemma, kwic_id))",
                "(FROM detail.line_context SEMI JOIN tested USING (lemma, kwic_id))",
                minscore,
                mindiff,
            )
        yield from ((seed, row, votes.get(row[:2], voting.NO_VOTE).pattern, np.nan, np.nan) for row in rows)


def _store(db: Database, model: str, answers: Iterator[Outcome]) -> None:
    seeds, rows, predicted, confidence, safe = zip(*answers, strict=True)
    columns = {
        "model": [model] * len(rows),
        "seed": np.array(seeds),
        "lemma": [row.lemma for row in rows],
        "kwic_id": [row.kwic_id for row in rows],
        "pattern_id": [row.pattern_id for row in rows],
        "predicted_pattern": predicted,
        "confidence": np.array(confidence),
        "safe_precision": np.array(safe),
    }
    db.insert("detail.test_prediction", columns)
