"""Lines as rows of numbers: the encoder's vectors, if there are any, beside lexical features."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from pdevdb.classify.lines import Line

Array: TypeAlias = NDArray[Any]

# The share of each part in the likeness of two lines, chosen on half of SemCor's verbs.
VECTOR_SHARES = np.array([0.03, 0.55, 0.15, 0.15], np.float32)  # in the order of pdevdb.text.encoder.Vectors
_WORDS_SHARE, _PLACES_SHARE = 0.09, 0.03

_TOKEN = re.compile(r"\w+|[^\w\s]")
_REACH = 240  # characters on each side of the target
_STEM = 5  # a word's first letters do as well as its lemma, in any language and far more quickly
_SHORT = 4  # longer words are rarely function words, and only their ending tells of the syntax
_RIGHT_WEIGHTS = [1 / (1 + 0.35 * distance) for distance in range(_REACH)]
_LEFT_WEIGHTS = [0.7 * weight for weight in _RIGHT_WEIGHTS]
_PLACE_WEIGHTS = (0.8, 0.7, 0.4, 0.5, 1.3, 0.7, 0.8, 0.4)


def lexical_features(line: Line, names: dict[str, str]) -> dict[str, float]:
    """Return the words at fixed places around the target and the stem of every word, the nearest weighing most.

    Lines share the strings in `names`, whose copies would take most of the memory.
    """
    text, start, end = line
    form = text[start:end].strip().lower()
    left = _TOKEN.findall(text[max(start - _REACH, 0) : start].lower())[::-1]
    right = _TOKEN.findall(text[end : end + _REACH].lower())
    l1, l2 = map(_shape, [*left, "", ""][:2])
    r1, r2, r3 = map(_shape, [*right, "", "", ""][:3])
    places = [f"0 {form}", f"-1 {l1}", f"-2 {l2}", f"-1,0 {l1} {form}"]
    places += [f"+1 {r1}", f"+2 {r2}", f"+1,2 {r1} {r2}", f"+1,2,3 {r1} {r2} {r3}"]
    features = dict(zip(map(names.setdefault, places, places), _PLACE_WEIGHTS, strict=True))
    for side, words, weights in (("<", left, _LEFT_WEIGHTS), (">", right, _RIGHT_WEIGHTS)):
        for word, weight in zip(words, weights, strict=False):
            name = side + word[:_STEM]
            features.setdefault(names.setdefault(name, name), weight)
    return features


def _shape(word: str) -> str:
    return word if len(word) <= _SHORT else "-" + word[-2:]


class Examples(NamedTuple):
    """Lines before a `Space` has scaled them. `vectors` is lines x parts x dimensions, of which there may be none."""

    vectors: Array
    features: list[dict[str, float]]

    @classmethod
    def of(cls, lines: Sequence[Line], vectors: Array) -> Self:
        names: dict[str, str] = {}
        return cls(vectors, [lexical_features(line, names) for line in lines])

    def take(self, rows: Array) -> "Examples":
        return Examples(self.vectors[rows], [self.features[row] for row in rows])


class Matrix(NamedTuple):
    """One matrix, whose dense columns come before its sparse ones."""

    dense: Array
    lexical: sparse.csr_array

    def take(self, rows: Array) -> "Matrix":
        return Matrix(self.dense[rows], self.lexical[rows])

    def gram(self) -> Array:
        return np.asarray(self.dense @ self.dense.T + (self.lexical @ self.lexical.T).toarray())

    def times(self, weights: Array) -> Array:
        width = self.dense.shape[1]
        return np.asarray(self.dense @ weights[:width] + self.lexical @ weights[width:])

    def combine_rows(self, amounts: Array) -> Array:
        """Return a weighted sum of the rows for each column of `amounts`."""
        amounts = amounts.astype(np.float32)
        return np.vstack([self.dense.T @ amounts, self.lexical.T @ amounts])


@dataclass(frozen=True)
class Space:
    """What one lemma's training lines fix: their mean vector, and how many of them have each feature."""

    centre: Array
    features: list[str]
    n_lines_with: Array
    n_lines: int

    @classmethod
    def fit(cls, lines: Examples, dictionary: Examples) -> Self:
        counts = Counter(dict.fromkeys(chain.from_iterable(dictionary.features), 0))
        counts.update(chain.from_iterable(lines.features))
        return cls(lines.vectors.mean(axis=0), list(counts), np.array(list(counts.values())), len(lines.features))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {feature: column for column, feature in enumerate(self.features)}

    @cached_property
    def _rarity(self) -> Array:
        """The root of each feature's inverse document frequency, and last that of a feature never seen."""
        n_lines_with = np.r_[self.n_lines_with, 0].clip(1)
        return np.asarray(np.sqrt(1 + np.log((1 + self.n_lines) / (1 + n_lines_with))))

    def place(self, lines: Examples) -> Matrix:
        """Return rows of length 1, so that the product of two is the likeness of their lines."""
        centred = lines.vectors - self.centre
        squared_lengths = (centred**2).sum(axis=2).clip(1e-12)
        dense = centred * np.sqrt(VECTOR_SHARES / squared_lengths)[:, :, None]
        return Matrix(dense.reshape(len(dense), self.centre.size), self._lexical(lines.features))

    def _lexical(self, features: list[dict[str, float]]) -> sparse.csr_array:
        unknown = len(self.features)  # A feature that was never seen counts in its line's length, and is then dropped.
        names = chain.from_iterable(features)
        columns = np.fromiter(map(self._columns.get, names, repeat(unknown)), int)
        values = np.fromiter(chain.from_iterable(map(dict.values, features)), float)
        values *= self._rarity[columns]

        # A line's places and its words are each scaled to their share.
        sizes = np.fromiter(map(len, features), int)
        starts = np.r_[0, sizes.cumsum()]
        rows = np.repeat(np.arange(len(features)), sizes)
        is_place = np.arange(len(values)) - starts[rows] < len(_PLACE_WEIGHTS)
        shares = np.where(is_place, _PLACES_SHARE, _WORDS_SHARE)
        if not self.centre.size:
            shares /= _PLACES_SHARE + _WORDS_SHARE
        part = 2 * rows + is_place
        values *= np.sqrt(shares / np.bincount(part, values**2)[part])
        matrix = sparse.csr_array((values.astype(np.float32), columns, starts), shape=(len(features), unknown + 1))
        return matrix[:, :unknown]
