"""Two ways to train word vectors, with the paper's settings."""

from collections import Counter
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import coo_array

Floats: TypeAlias = NDArray[np.float64]

DIMENSIONS = 50
MIN_COUNT = 5
WINDOW = 5
# At gensim's default of 5, all the vectors of so small a corpus point the same way.
WORD2VEC_EPOCHS = 30


def vocabulary(corpus: list[list[str]]) -> list[str]:
    return sorted(word for word, count in Counter(chain.from_iterable(corpus)).items() if count >= MIN_COUNT)


def ppmi(corpus: list[list[str]], words: list[str], seed: int) -> Floats:
    """Return the leading eigenvectors of the words' positive pointwise mutual information, one row a word."""
    from scipy.sparse.linalg import eigsh
    from threadpoolctl import threadpool_limits

    pairs = _cooccurrences(corpus, words)
    totals = pairs.sum(axis=1)
    times_expected = pairs.data * totals.sum() / (totals[pairs.row] * totals[pairs.col])
    pairs.data = np.maximum(np.log(times_expected), 0)
    pairs.eliminate_zeros()
    if not pairs.nnz:
        return np.zeros((len(words), DIMENSIONS))
    matrix = pairs.astype(np.float32).tocsr()
    with threadpool_limits(1):  # threads only wait for each other here, and would make the result depend on the machine
        values, vectors = eigsh(matrix, DIMENSIONS, which="LA", tol=1e-3, rng=np.random.default_rng(seed))
    has_neighbours = pairs.sum(axis=1) > 0  # Any other word has only rounding error for a vector.
    weighted: Floats = vectors.astype(float) * np.sqrt(np.maximum(values, 0)) * has_neighbours[:, None]
    return weighted


def _cooccurrences(corpus: list[list[str]], words: list[str]) -> "coo_array":
    """Return how often each two words stand within WINDOW of each other. Nearer ones count more, as in Word2Vec."""
    from scipy.sparse import csr_array

    index = {word: row for row, word in enumerate(words)}
    rows = np.array([index.get(word, -1) for word in chain.from_iterable(corpus)], dtype=np.int32)
    sentence = np.repeat(np.arange(len(corpus)), [len(tokens) for tokens in corpus])
    is_common = rows >= 0
    rows = rows[is_common]
    sentence = sentence[is_common]

    offsets = np.arange(1, WINDOW + 1)
    starts = [np.flatnonzero(sentence[offset:] == sentence[:-offset]) for offset in offsets]
    first = np.concatenate(starts)
    offset = np.repeat(offsets, [len(each) for each in starts])
    weights = WINDOW + 1.0 - offset
    counts = csr_array((weights, (rows[first], rows[first + offset])), (len(words), len(words)))
    return (counts + counts.T).tocoo()


def word2vec(corpus: list[list[str]], words: list[str], seed: int) -> Floats:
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
