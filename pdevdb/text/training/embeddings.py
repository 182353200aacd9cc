"""Two ways to train word vectors, with the paper's settings."""

from collections import Counter
from itertools import chain, repeat
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pdevdb.text.training.corpus import Corpus

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int32]

DIMENSIONS = 50
MIN_COUNT = 5
WINDOW = 5
# At gensim's default of 5, all the vectors of so small a corpus point the same way.
WORD2VEC_EPOCHS = 30


def vocabulary(corpus: Corpus) -> list[str]:
    return sorted(word for word, count in Counter(chain.from_iterable(corpus)).items() if count >= MIN_COUNT)


def ppmi(corpus: Corpus, words: list[str], seed: int) -> Floats:
    """Return the leading eigenvectors of the words' positive pointwise mutual information, one row a word."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import eigsh
    from threadpoolctl import threadpool_limits

    one, other, counts = _cooccurrences(corpus, words)
    totals = np.bincount(one, counts, len(words)) + np.bincount(other, counts, len(words))
    counts[one == other] *= 2  # The other counts stand twice in the whole matrix, once on each side of the diagonal.
    times_expected = counts * totals.sum() / (totals[one] * totals[other])
    kept = times_expected > 1
    if not kept.any():
        return np.zeros((len(words), DIMENSIONS))
    information = np.log(times_expected[kept]).astype(np.float32)
    upper = csr_array((information, (one[kept], other[kept])), (len(words), len(words)))
    matrix = upper.maximum(upper.T)
    with threadpool_limits(1):  # threads only wait for each other here, and would make the result depend on the machine
        values, vectors = eigsh(matrix, DIMENSIONS, which="LA", tol=1e-3, rng=np.random.default_rng(seed))
    has_neighbours = np.diff(matrix.indptr) > 0  # Any other word has only rounding error for a vector.
    weighted: Floats = vectors.astype(float) * np.sqrt(np.maximum(values, 0)) * has_neighbours[:, None]
    return weighted


def _cooccurrences(corpus: Corpus, words: list[str]) -> tuple[Indices, Indices, Floats]:
    """Return each two words that stand within WINDOW of each other, the lower index first, and how often they do.

    Nearer ones count more, as in Word2Vec.
    """
    index = {word: row for row, word in enumerate(words)}
    rows = np.fromiter(map(index.get, chain.from_iterable(corpus), repeat(-1)), np.int64)
    sentence = np.repeat(np.arange(len(corpus)), list(map(len, corpus)))
    is_common = rows >= 0
    rows = rows[is_common]
    sentence = sentence[is_common]

    # One number holds both words and their distance, since sorting plain numbers is the quickest way to count them.
    keys = []
    for offset in range(1, WINDOW + 1):
        pair = np.minimum(rows[offset:], rows[:-offset]) * len(words) + np.maximum(rows[offset:], rows[:-offset])
        keys.append(pair[sentence[offset:] == sentence[:-offset]] * WINDOW + offset - 1)
    met, n_times = np.unique(np.concatenate(keys), return_counts=True)
    pair, n_between = np.divmod(met, WINDOW)
    firsts = np.flatnonzero(np.diff(pair, prepend=-1))
    counts = np.add.reduceat(n_times * (WINDOW - n_between), firsts)
    one, other = np.divmod(pair[firsts], len(words))
    return one.astype(np.int32), other.astype(np.int32), counts.astype(float)


def word2vec(corpus: Corpus, words: list[str], seed: int) -> Floats:
    from gensim.models import Word2Vec

    model = Word2Vec(
        corpus,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=MIN_COUNT,
        epochs=WORD2VEC_EPOCHS,
        seed=seed,
        workers=1,  # more are not repeatable
    )
    return np.asarray(model.wv[words], dtype=np.float64)
