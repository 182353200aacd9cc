"""One lemma's lines in memory, for suggestions that follow the tags as they are made. Nothing here needs the file."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from pdevdb.classify.estimates import Estimate, Sample, accuracy
from pdevdb.classify.features import Array, Examples, Space
from pdevdb.classify.learning import Choices, Classifier, Dictionary, choose, learn_in
from pdevdb.classify.selection import most_telling

# By kwic_id: a pattern's id, unclassified or not_this_verb; or None for a line that is done with and teaches nothing.
Tags: TypeAlias = Mapping[str, str | None]

_MOST_COMPARED = 3000  # The likeness of each two lines is held, so only this many take part in the choice of lines.


class Guess(NamedTuple):
    pattern_id: str  # or unclassified or not_this_verb, once a line has that tag
    confidence: float
    runner_up: str | None


class Suggestions(NamedTuple):
    order: list[str]  # the untagged KWICs, those most worth tagging first
    guesses: dict[str, Guess]  # for the untagged KWICs; none before the first tag
    accuracy: Estimate | None  # the share of the guesses that are right; None while the tags are too few to say


class Pool:
    """`row_of` gives each KWIC's row in `lines`. Copies of a line share a row."""

    def __init__(self, row_of: Mapping[str, int], lines: Examples, dictionary: Dictionary, model: str = "") -> None:
        self.model = model
        self._row_of = row_of
        self._dictionary = dictionary
        self._space = Space.fit(lines, dictionary.rows)
        self._lines = self._space.place(lines)

    def suggest(self, tags: Tags, n: int = 10, *, among: Collection[str] | None = None) -> Suggestions:
        """Learn from these tags, and return what follows for the other lines.

        The first `n` of the order are chosen as a varied set, and the rest follow by how doubtful they are. With
        `among`, the order has only those KWICs.
        """
        untagged = [kwic_id for kwic_id in self._row_of if kwic_id not in tags]
        wanted = untagged if among is None else list(filter(set(among).__contains__, untagged))
        classifier = self.learn(tags)
        if classifier is None or not untagged:
            return Suggestions(self._order(wanted, tags, np.ones(len(self._lines.dense)), n), {}, None)
        probabilities = classifier.probabilities(self._lines)
        order = self._order(wanted, tags, 1 - probabilities.max(axis=1), n)
        choices = choose(probabilities[self._rows(untagged)], classifier.n_lines)
        guesses = dict(zip(untagged, as_guesses(choices, classifier.patterns), strict=True))
        return Suggestions(order, guesses, accuracy(choices.confidence, self.sample(tags, classifier)))

    def learn(self, tags: Tags) -> Classifier | None:
        """Return the classifier for these tags, or None if none of them teaches anything."""
        taught = self._taught(tags)
        if not taught:
            return None
        lines = self._lines.take(np.array(list(taught)))
        return learn_in(self._space, lines, np.array(list(taught.values()), object), self._dictionary).classifier

    def sample(self, tags: Tags, classifier: Classifier) -> Sample:
        """Return how the tagged lines stand to the untagged ones, of which there must be some."""
        tagged = np.array(list(self._taught(tags)))
        untagged = np.unique(self._rows([kwic_id for kwic_id in self._row_of if kwic_id not in tags]))
        contrast = np.zeros((len(self._lines.dense), 1))
        contrast[tagged] += 1 / len(tagged)
        contrast[untagged] -= 1 / len(untagged)
        distance = float((self._lines.combine_rows(contrast) ** 2).sum())
        by_chance = 1 / len(tagged) + 1 / len(untagged)  # since each line has length 1
        return Sample(classifier.patterns, classifier.n_lines, max(distance - by_chance, 0))

    def _order(self, kwic_ids: list[str], tags: Tags, doubt: Array, n: int) -> list[str]:
        """Return the KWICs in the order for tagging. A copy of an earlier or a tagged line comes last."""
        done = np.unique(self._rows([kwic_id for kwic_id in tags if kwic_id in self._row_of]))
        rows = self._rows(kwic_ids)
        free = np.setdiff1d(rows, done)
        candidates = free[free < _MOST_COMPARED]
        chosen = most_telling(self._likeness, done[done < _MOST_COMPARED], candidates, doubt[candidates], n)
        row_rank = 1 - doubt
        row_rank[chosen] = np.arange(-len(chosen), 0)
        is_copy = np.ones(len(rows), bool)
        is_copy[np.unique(rows, return_index=True)[1]] = False
        is_copy |= np.isin(rows, done)
        return [kwic_ids[place] for place in np.lexsort((row_rank[rows], is_copy))]

    def _taught(self, tags: Tags) -> dict[int, str]:
        """Return the tag of each row that has one. Of copies with different tags, the first counts."""
        taught: dict[int, str] = {}
        for kwic_id, row in self._row_of.items():
            tag = tags.get(kwic_id)
            if tag:
                taught.setdefault(row, tag)
        return taught

    def _rows(self, kwic_ids: Sequence[str]) -> Array:
        return np.array([self._row_of[kwic_id] for kwic_id in kwic_ids], int)

    @cached_property
    def _likeness(self) -> Array:
        n_rows = min(len(self._lines.dense), _MOST_COMPARED)
        return self._lines.take(np.arange(n_rows)).gram()


def as_guesses(choices: Choices, patterns: list[str]) -> list[Guess]:
    columns = (choices.best.tolist(), choices.runner_up.tolist(), choices.confidence.round(4).tolist())
    return [
        Guess(patterns[best], confidence, None if second == best else patterns[second])
        for best, second, confidence in zip(*columns, strict=True)
    ]
