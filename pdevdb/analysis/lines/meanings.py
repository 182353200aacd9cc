"""Vectors for what patterns mean, by a sentence encoder or from their words alone."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from pdevdb.analysis.lines.kwics import LineRecord, excerpt, text_and_target
from pdevdb.common.progress import working
from pdevdb.store import Database
from pdevdb.text.encoder import SMALL_ENCODER, Encoder

Matrix: TypeAlias = Any  # a numpy array or a scipy sparse array, one row a vector

_SOURCE_WEIGHTS = {"implicature": 1.0, "definition": 1.0, "hypernym": 1.0, "hyponym": 0.5}
_KWICS_PER_LEMMA = 100
_CONTEXT = 120  # characters on each side of the target
_SHARPNESS = 10  # turns a KWIC's cosines with the patterns into probabilities
_STEM = re.compile(r"([^\W\d_]{1,5})[^\W\d_]*")  # five letters: crude, but it serves any language
_CHUNK = 1024


def compute(db: Database, *, encoder: str, identity: str) -> None:
    """Fill meaning_vector."""
    name = encoder or SMALL_ENCODER
    texts = _texts(db)
    if not texts:
        return
    vectors = encode(name, texts, "Encoding meanings")
    dimensions = {f"v{number}": column for number, column in enumerate(vectors.T.copy())}
    with db.registered("encoded", {"text": texts} | dimensions):
        db.execute(
            """
            INSERT INTO detail.meaning_vector (text, encoder, identity, vector)
            SELECT text, ?, ?, [*COLUMNS(* EXCLUDE text)] FROM encoded
            """,
            name,
            identity,
        )


def encoder_name(db: Database) -> str:
    """Return the name of the encoder behind meaning_vector."""
    return str(db.value("SELECT encoder FROM detail.meaning_vector LIMIT 1") or SMALL_ENCODER)


def encoder_identity(db: Database) -> str:
    """Return the `Encoder.identity` of meaning_vector. Weights that were fitted to it hold for no other."""
    return str(db.value("SELECT identity FROM detail.meaning_vector LIMIT 1") or "")


def encode(
    encoder: str, texts: Sequence[str], label: str, spans: Sequence[tuple[int, int] | None] | None = None
) -> NDArray[np.float32]:
    """Return a unit vector for each text: the sentence's, plus its target's if it has one. Shows progress."""
    order = np.argsort([len(text) for text in texts], kind="stable")  # texts of one length need no padding
    model, chunks = Encoder(encoder), []
    with working(label, len(texts)) as advance:
        for rows in np.split(order, range(_CHUNK, len(order), _CHUNK)):
            vectors = model.encode([texts[row] for row in rows], spans and [spans[row] for row in rows])
            chunks.append(unit(vectors.sentence + vectors.target))
            advance(len(rows))
    return np.concatenate(chunks)[np.argsort(order)]


def stored_vectors(db: Database) -> tuple[list[str], Matrix]:
    stored = db.arrays("SELECT text, vector FROM detail.meaning_vector")
    texts = list(stored["text"])
    return texts, np.stack(list(stored["vector"])) if texts else np.zeros((0, 1))


def word_vectors(db: Database) -> tuple[list[str], Matrix]:
    """Return the texts, and the vectors of their stems."""
    texts = _texts(db)
    return texts, stem_vectors(texts)


def stem_vectors(texts: Sequence[str]) -> Matrix:
    """Return a sparse unit vector of each text's stems, weighted by inverse document frequency."""
    column_of: dict[str, int] = {}
    columns: list[int] = []
    starts = [0]
    for text in texts:
        stems = dict.fromkeys(_STEM.findall(text.lower()))
        columns += [column_of.setdefault(stem, len(column_of)) for stem in stems]
        starts.append(len(columns))
    counts = np.bincount(np.array(columns, int), minlength=1)
    weights = np.log((len(texts) + 1) / counts[columns])
    return unit(sparse.csr_array((weights, columns, starts), (len(texts), len(counts))))


class Meanings:
    """A unit vector for each pattern that has a text. `entries` gives each lemma's rows, which are in natural order."""

    def __init__(self, db: Database, texts: list[str], vectors: Matrix) -> None:
        with db.registered("embedded", {"text": texts, "text_row": np.arange(len(texts))}):
            links = db.arrays("""
                SELECT lemma, pattern_id, source, text_row, dense_rank() OVER (ORDER BY lemma, place) - 1 AS pattern_row
                FROM detail.pattern_meaning JOIN embedded USING (text)
                JOIN (SELECT lemma, pattern_id, natural_key(pattern_id) AS place FROM pattern) USING (lemma, pattern_id)
                ORDER BY pattern_row, text
            """)
        _, first = np.unique(links["pattern_row"], return_index=True)
        self.lemmas = links["lemma"][first]
        self.pattern_ids = links["pattern_id"][first]
        self.texts, self.text_vectors = texts, vectors
        is_own = np.isin(links["source"], ["implicature", "definition"])
        self.own_text = np.full(len(first), -1)  # each pattern's row in `texts`, or -1 if it has only relatives
        self.own_text[links["pattern_row"][is_own]] = links["text_row"][is_own]
        self.entries: dict[str, slice] = {}
        for lemma, run in groupby(range(len(first)), key=self.lemmas.__getitem__):
            rows = list(run)
            self.entries[lemma] = slice(rows[0], rows[-1] + 1)

        def summed(source: str) -> Matrix:
            chosen = links["source"] == source
            places = (links["pattern_row"][chosen], links["text_row"][chosen])
            return sparse.csr_array((np.ones(chosen.sum(), np.float32), places), (len(first), len(texts))) @ vectors

        self.vectors = unit(sum(weight * unit(summed(source)) for source, weight in _SOURCE_WEIGHTS.items()))

    def cosines(self, lemma: str) -> NDArray[np.float64]:
        """Return the cosine of each two patterns of an entry."""
        vectors = self.vectors[self.entries[lemma]]
        products = vectors @ vectors.T
        return np.asarray(products.toarray() if sparse.issparse(products) else products, np.float64)

    def guess_patterns(
        self, db: Database, lemmas: Set[str]
    ) -> Iterator[tuple[str, list[LineRecord], NDArray[np.float64]]]:
        """Yield each lemma, a sample of its KWICs, and how likely their text makes each pattern."""
        lines = db.records(
            """
            FROM kwic WHERE text IS NOT NULL AND lemma IN (SELECT unnest(?::VARCHAR[]))
            QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY md5(text), kwic_id) <= ? ORDER BY lemma, kwic_id
            """,
            sorted(lemmas & self.entries.keys()),
            _KWICS_PER_LEMMA,
        )
        if not lines:
            return
        texts, spans = zip(*(excerpt(*text_and_target(line), _CONTEXT) for line in lines), strict=True)
        vectors = encode(encoder_name(db), texts, "Encoding KWICs", spans)
        for lemma, run in groupby(range(len(lines)), key=lambda row: lines[row]["lemma"]):
            rows = list(run)
            cosines = (vectors[rows] @ self.vectors[self.entries[lemma]].T).astype(np.float64)
            yield lemma, [lines[row] for row in rows], softmax(_SHARPNESS * cosines, axis=1)


def _texts(db: Database) -> list[str]:
    return list(db.arrays("SELECT DISTINCT text FROM detail.pattern_meaning ORDER BY text")["text"])


def unit(vectors: Matrix) -> Matrix:
    """Return the rows scaled to length 1. A row of zeros stays so."""
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ vectors
