"""A study's own untagged lines: read them into a pool, predict their patterns, and estimate the patterns' shares."""

from collections.abc import Collection, Sequence

import numpy as np

from pdevdb.classify.entries import read_entries
from pdevdb.classify.estimates import corpus_shares, untagged_counts
from pdevdb.classify.features import Array, Examples
from pdevdb.classify.learning import Classifier, choose
from pdevdb.classify.lines import Line
from pdevdb.classify.models import describe_model, tagging_encoder
from pdevdb.classify.pool import Pool, as_guesses
from pdevdb.classify.suggestions import POOL_LINES, present_tags
from pdevdb.classify.vectors import fill_cache, line_vectors
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

_CHUNK = 2048


def read_pool(
    db: Database, lemma: str, encoder: Encoder | None, most: int = POOL_LINES, among: Collection[str] | None = None
) -> Pool:
    """Return a pool of the lemma's tagged lines and of `most` untagged ones, a random sample that stays the same."""
    rows = db.execute(
        """
        SELECT kwic_id, widest_copy, text, target_start, target_end
        FROM detail.located_line JOIN detail.line_copy USING (lemma, kwic_id)
        LEFT JOIN (SELECT lemma, kwic_id, true AS is_tagged FROM detail.line_tag) USING (lemma, kwic_id)
        WHERE lemma = $1 AND (is_tagged OR $3::VARCHAR[] IS NULL OR kwic_id IN (SELECT unnest($3::VARCHAR[])))
        QUALIFY is_tagged OR row_number() OVER (PARTITION BY is_tagged ORDER BY md5(kwic_id)) <= $2
        ORDER BY is_tagged NULLS FIRST, md5(widest_copy), length(text) DESC, kwic_id
        """,
        lemma,
        most,
        None if among is None else list(among),
    ).fetchall()
    if not rows:
        raise PdevdbError(
            f"The study has no lines of {lemma} with a text and a target word",
            f"Load a concordance, or running text: pdevdb load FILE --as corpus --lemma {lemma}",
        )
    lines: list[Line] = []
    row_of_group: dict[str, int] = {}
    for _, group, *line in rows:
        if group not in row_of_group:
            row_of_group[group] = len(lines)
            lines.append(Line(*line))
    row_of = {kwic_id: row_of_group[group] for kwic_id, group, *_ in rows}
    [(_, examples, dictionary)] = read_entries(db, {lemma: lines}, encoder)
    model = describe_model(db, "encoder", encoder.name) if encoder else describe_model(db, "lexical", "")
    return Pool(row_of, examples, dictionary, model)


def compute(db: Database, *, lemmas: Sequence[str], encoder: str, **_: object) -> str:
    """Fill predicted_tag and estimated_share for these lemmas."""
    model = tagging_encoder(encoder) if encoder else None
    for lemma in lemmas:
        _estimate(db, lemma, model)
    return f"Model: {describe_model(db, 'encoder' if encoder else 'lexical', encoder)}."


def _estimate(db: Database, lemma: str, encoder: Encoder | None) -> None:
    untagged = _untagged_lines(db, lemma)
    counts = {}
    if untagged:
        tags = present_tags(db, lemma)
        pool = read_pool(db, lemma, encoder)
        classifier = pool.learn(tags)
        if classifier is None:
            return
        probabilities = _probabilities(db, list(untagged.values()), classifier, encoder)
        _store_predictions(db, lemma, list(untagged), probabilities, classifier)
        counts = untagged_counts(probabilities, pool.sample(tags, classifier))
    query = "SELECT pattern_id, sum(weight) FROM detail.weighted_tag WHERE lemma = ? GROUP BY pattern_id"
    shares = corpus_shares(dict(db.execute(query, lemma).fetchall()), counts)
    if shares:
        percent, low, high = 100 * np.array(list(shares.values())).T
        columns = {"pattern_id": list(shares), "percent": percent, "low": low, "high": high}
        db.insert("detail.estimated_share", {"lemma": [lemma] * len(shares), **columns})


def _untagged_lines(db: Database, lemma: str) -> dict[str, Line]:
    query = """
        SELECT kwic_id, text, target_start, target_end
        FROM detail.located_line ANTI JOIN detail.line_tag USING (lemma, kwic_id)
        WHERE lemma = ? ORDER BY kwic_id
    """
    return {kwic_id: Line(*line) for kwic_id, *line in db.execute(query, lemma).fetchall()}


def _probabilities(db: Database, lines: list[Line], classifier: Classifier, encoder: Encoder | None) -> Array:
    """Return lines x patterns, with the vectors of only a chunk of lines in memory."""
    if encoder:
        fill_cache(db, encoder, lines)
    parts = []
    for first in range(0, len(lines), _CHUNK):
        chunk = lines[first : first + _CHUNK]
        examples = Examples.of(chunk, line_vectors(db, encoder, chunk))
        parts.append(classifier.probabilities(classifier.space.place(examples)))
    return np.concatenate(parts)


def _store_predictions(
    db: Database, lemma: str, kwic_ids: list[str], probabilities: Array, classifier: Classifier
) -> None:
    choices = choose(probabilities, classifier.n_lines)
    patterns, confidences, runners_up = zip(*as_guesses(choices, classifier.patterns), strict=True)
    columns = {
        "lemma": [lemma] * len(kwic_ids),
        "kwic_id": kwic_ids,
        "predicted_pattern": patterns,
        "confidence": np.array(confidences),
        "runner_up": runners_up,
        "safe_precision": classifier.safe_precision(choices.confidence),
    }
    db.insert("detail.predicted_tag", columns)
