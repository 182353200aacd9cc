"""A model of how annotators choose, fitted by expectation-maximisation.

An annotator either attends to a line or guesses. If they attend, they confuse patterns as everyone does in that lemma;
if they guess, they follow their own habit. How often they attend is their skill, which is shared between lemmas.
Each annotator's own confusions, as Dawid and Skene count them, are shrunk towards what that model expects.

The settings were chosen on every other verb of MASC; benchmarks/consensus.py scores the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pdevdb.analysis.agreement.arrays import Array, numbered

_ROUNDS = 6  # More would fit the annotators' shared biases, and predict less well.
_FIRST_SKILL = 0.7
_FIRST_CLARITY = 0.9  # How much of a lemma's confusion matrix is taken to lie on the diagonal.
# How many lines each expectation is worth, against the counts that it is mixed with.
_TRUST_IN_MEAN_SKILL = 10
_TRUST_IN_OVERALL_SKILL = 20
_TRUST_IN_CLARITY = 10
_TRUST_IN_COMMON_HABIT = 10
_TRUST_IN_MODEL = 70
# A line that misleads one annotator tends to mislead the next, so n votes are worth n / (1 + this * (n - 1)).
_LIKENESS_OF_ERRORS = 0.15
_DECIDED_WEIGHT = 3  # A decided line says this many times as much about its annotators as another.


class Votes(NamedTuple):
    """The votes on lemmas that have equally many labels. Lemmas, lines and labels are numbered from 0."""

    n_labels: int
    # One entry per vote:
    line: Array
    annotator: Array
    label: Array
    share: Array  # Several patterns that an annotator chose for one line share one vote.
    # One entry per line:
    lemma: Array
    decided: Array  # The label that was decided, or -1.


def fit(all_votes: Sequence[Votes]) -> list[Array]:
    """Return for each set of votes the probability of each label (columns) on each line (rows)."""
    n_annotators = 1 + max(votes.annotator.max() for votes in all_votes)
    blocks = [_Block(votes, n_annotators) for votes in all_votes]

    right, tried = np.sum([block.record_on_decided() for block in blocks], axis=0)
    first_say = _shrunk_share(right, tried, trust=2) ** 2
    for block in blocks:
        block.start(first_say)

    for _ in range(_ROUNDS):
        attended, judged = np.sum([block.explain_votes() for block in blocks], axis=0)
        skill = _shrunk_share(attended, judged, _TRUST_IN_MEAN_SKILL)
        for block in blocks:
            block.weigh_votes(skill)
    return [block.truth for block in blocks]


class _Block:
    """The model's state for one set of votes. A worker is an annotator in one lemma, and an answer a worker's label."""

    truth: Array  # By line and true label.

    def __init__(self, votes: Votes, n_annotators: int) -> None:
        self._votes = votes
        self._n_annotators = n_annotators
        lemma = votes.lemma[votes.line]
        answer, example = numbered(lemma, votes.annotator, votes.label)
        self._worker, of_worker = numbered(lemma[example], votes.annotator[example])
        self._annotator = votes.annotator[example[of_worker]]
        self._cell = lemma[example] * votes.n_labels + votes.label[example]  # A lemma's label.

        self._answers = csr_array((votes.share, (votes.line, answer)))
        n_voters = np.bincount(votes.line, votes.share).round()
        self._worth = 1 / (1 + _LIKENESS_OF_ERRORS * (n_voters - 1))
        self._decided = np.flatnonzero(votes.decided >= 0)
        # A lone vote says nothing about its annotator. Nor does a decision on it, since mostly the wrong ones get one.
        self._lesson = (n_voters > 1) * np.where(votes.decided >= 0, _DECIDED_WEIGHT, 1)

        n_lemmas = votes.lemma.max() + 1
        self._sum_by_cell = _summing(self._cell, n_lemmas * votes.n_labels)
        self._sum_by_worker = _summing(self._worker, len(self._annotator))
        self._sum_by_lemma = _summing(votes.lemma, n_lemmas)
        n_given = np.bincount(answer, votes.share)
        label_counts = (self._sum_by_cell @ n_given).reshape(n_lemmas, -1)
        self._common_habit = _normalised(label_counts + 1).ravel()[self._cell]
        self._habit = self._habit_from(n_given)
        self._skill = np.full(len(self._annotator), _FIRST_SKILL)
        self._clear = _FIRST_CLARITY * np.eye(votes.n_labels) + (1 - _FIRST_CLARITY) / votes.n_labels
        self._confusion = self._clear[votes.label[example]]  # By answer and true label.

    def record_on_decided(self) -> tuple[Array, Array]:
        """Return how often each annotator agreed with a decision, and how many decided lines they judged."""
        votes = self._votes
        decision = votes.decided[votes.line]
        tried = votes.share * (decision >= 0)
        right = tried * (decision == votes.label)
        return self._by_annotator(votes.annotator, right), self._by_annotator(votes.annotator, tried)

    def start(self, say: Array) -> None:
        """Begin with a vote, in which each annotator has this much say."""
        votes = self._votes
        cell = votes.line.astype(np.intp) * votes.n_labels + votes.label
        tally = np.bincount(cell, votes.share * say[votes.annotator], len(votes.lemma) * votes.n_labels)
        self._believe(tally.reshape(-1, votes.n_labels))

    def explain_votes(self) -> tuple[Array, Array]:
        """Split the votes into attended and guessed. Return how many lines each annotator attended to, and judged."""
        self._counts = self._answers.T @ (self.truth * self._lesson[:, None])
        by_attending, by_guessing = self._chances()
        attended = self._counts * by_attending / (by_attending + by_guessing)

        n_labels = self._votes.n_labels
        confusions = (self._sum_by_cell @ attended).reshape(-1, n_labels, n_labels)
        confusions = _normalised(confusions + _TRUST_IN_CLARITY * self._clear)
        self._confusion = confusions.reshape(-1, n_labels)[self._cell]

        n_attended, n_judged = attended.sum(axis=1), self._counts.sum(axis=1)
        self._habit = self._habit_from(n_judged - n_attended)
        self._n_attended = self._sum_by_worker @ n_attended
        self._n_judged = self._sum_by_worker @ n_judged
        attended_in_all = self._by_annotator(self._annotator, self._n_attended)
        return attended_in_all, self._by_annotator(self._annotator, self._n_judged)

    def weigh_votes(self, overall_skill: Array) -> None:
        """Work out each line's probabilities anew, given each annotator's skill over all lemmas."""
        expected = _TRUST_IN_OVERALL_SKILL * overall_skill[self._annotator]
        self._skill = (self._n_attended + expected) / (self._n_judged + _TRUST_IN_OVERALL_SKILL)
        by_attending, by_guessing = self._chances()
        n_met = (self._sum_by_worker @ self._counts)[self._worker]
        chance = (self._counts + _TRUST_IN_MODEL * (by_attending + by_guessing)) / (n_met + _TRUST_IN_MODEL)

        evidence = (self._answers @ np.log(chance)) * self._worth[:, None]
        likelihood = np.exp(evidence - evidence.max(axis=1, keepdims=True))
        frequency = self._sum_by_lemma @ self.truth + 1
        self._believe(likelihood * frequency[self._votes.lemma])

    def _chances(self) -> tuple[Array, Array]:
        """Return the chance of each answer under each true label: by attending, and by guessing."""
        skill = self._skill[self._worker]
        return skill[:, None] * self._confusion, ((1 - skill) * self._habit)[:, None]

    def _habit_from(self, n_guessed: Array) -> Array:
        n_in_all = (self._sum_by_worker @ n_guessed)[self._worker]
        habit: Array = (n_guessed + _TRUST_IN_COMMON_HABIT * self._common_habit) / (n_in_all + _TRUST_IN_COMMON_HABIT)
        return habit

    def _believe(self, odds: Array) -> None:
        odds[self._decided] = 0
        odds[self._decided, self._votes.decided[self._decided]] = 1
        self.truth = _normalised(odds)

    def _by_annotator(self, annotator: Array, values: Array) -> Array:
        return np.bincount(annotator, values, self._n_annotators)


def _shrunk_share(part: Array, whole: Array, trust: float) -> Array:
    """Return each annotator's share, drawn towards everyone's."""
    overall = (part.sum() + _FIRST_SKILL) / (whole.sum() + 1)
    share: Array = (part + trust * overall) / (whole + trust)
    return share


def _summing(owner: Array, n_owners: int) -> csr_array:
    """Return the matrix that adds up the rows with the same owner."""
    rows = np.arange(len(owner))
    return csr_array((np.ones(len(owner)), (owner, rows)), shape=(n_owners, len(owner)))


def _normalised(counts: Array) -> Array:
    """Return shares that add up to 1 along the second axis."""
    shares: Array = counts / counts.sum(axis=1, keepdims=True)
    return shares
