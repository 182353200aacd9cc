"""Tagging from nothing, simulated on real tags: python benchmarks/tagging.py ../shared/data WORK [PART]...

`choosing` compares chosen lines with random ones, `intervals` tests the percentages and the stated accuracy, and
`refitting` times the step after each tag. Only verbs that played no part in choosing the settings are used. WORK is
shared with benchmarks/classify.py. `--encoder none` gives the lexical model.
"""

import time
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from classify import TUNING_VERBS, arguments, studies

from pdevdb.classify.entries import read_entries
from pdevdb.classify.estimates import corpus_shares, untagged_counts
from pdevdb.classify.features import Examples
from pdevdb.classify.lines import tagged_lines
from pdevdb.classify.models import tagging_encoder, usual_encoder
from pdevdb.classify.pool import Pool
from pdevdb.common.lemmas import headword

SIZES = (20, 40, 80)
STEP = 10  # lines that are tagged between two choices


class Trial(NamedTuple):
    """A random sample of one verb's lines, as a lexicographer would have it. A KWIC's id is its row, as text."""

    pool: Pool
    lines: Examples
    truth: dict[str, str]  # in random order
    rights: list[str]  # each line's right context
    corpus: Counter  # the tags of all the verb's lines


def trials(db, options, n_lines=None):
    """Yield 3 samples of 250 lines for each verb of SemCor, or 12 of 600 for a verb that is alone."""
    name = usual_encoder(db, options.encoder)
    tagged = {lemma: rows for lemma, rows in tagged_lines(db).items() if headword(lemma) not in TUNING_VERBS}
    n_samples, size = (3, 250) if len(tagged) > 1 else (12, 600)
    lines = {lemma: [row.line for row in rows] for lemma, rows in tagged.items()}
    for lemma, examples, dictionary in read_entries(db, lines, tagging_encoder(name) if name else None):
        for seed in range(n_samples):
            sample = np.random.default_rng(seed).permutation(len(tagged[lemma]))[: n_lines or size]
            rows = [tagged[lemma][row] for row in sample]
            truth = {str(place): row.pattern_id for place, row in enumerate(rows)}
            pool = Pool({kwic_id: int(kwic_id) for kwic_id in truth}, examples.take(sample), dictionary)
            rights = [row.line.text[row.line.end :].lower() for row in rows]
            yield Trial(pool, examples.take(sample), truth, rights, Counter(row.pattern_id for row in tagged[lemma]))


def chosen_order(trial):
    tags = {}
    while len(tags) < max(SIZES):
        tags |= {kwic_id: trial.truth[kwic_id] for kwic_id in trial.pool.suggest(tags, STEP).order[:STEP]}
    return list(tags)


def even_order(trial):
    """Return a line of each pattern in turn, as one who hunts for examples would tag them."""
    seen = Counter()
    turn = {}
    for kwic_id, tag in trial.truth.items():
        seen[tag] += 1
        turn[kwic_id] = seen[tag]
    return sorted(turn, key=turn.get)


ORDERS = {
    "chosen": chosen_order,
    "random": lambda trial: list(trial.truth),
    "sorted by right context": lambda trial: sorted(trial.truth, key=lambda kwic_id: trial.rights[int(kwic_id)]),
    "evenly by pattern": even_order,
}


def first_tags(trial, order, n_tags):
    return {kwic_id: trial.truth[kwic_id] for kwic_id in order[:n_tags]}


def n_right(trial, guesses):
    return sum(guess.pattern_id == trial.truth[kwic_id] for kwic_id, guess in guesses.items())


def choosing(options):
    for db in studies(options):
        results = defaultdict(list)
        for trial in trials(db, options):
            for way, sizes in (("chosen", SIZES), ("random", (*SIZES, 2 * max(SIZES)))):
                order = ORDERS[way](trial)
                for n_tags in sizes:
                    tags = first_tags(trial, order, n_tags)
                    right = n_tags + n_right(trial, trial.pool.suggest(tags, 0).guesses)
                    met = len(set(tags.values())) / len(set(trial.truth.values()))
                    results[way, n_tags].append((right / len(trial.truth), met))
        for (way, n_tags), rows in results.items():
            right, met = 100 * np.mean(rows, axis=0)
            print(f"{n_tags:3} {way}: {right:.1f}% of all lines right, {met:.0f}% of patterns met")


def intervals(options):
    for db in studies(options):
        results = defaultdict(lambda: defaultdict(list))
        for trial in trials(db, options):
            for way, make_order in ORDERS.items():
                order = make_order(trial)
                for n_tags in SIZES:
                    tags = first_tags(trial, order, n_tags)
                    score_shares(trial, tags, results[way])
                    score_accuracy(trial, tags, results[way])
        for way, measures in results.items():
            print(way)
            for measure, values in measures.items():
                print(f"    {measure}: {100 * np.mean(values):.1f}")


def score_shares(trial, tags, results):
    classifier = trial.pool.learn(tags)
    untagged = np.array([int(kwic_id) for kwic_id in trial.truth if kwic_id not in tags])
    probabilities = classifier.probabilities(classifier.space.place(trial.lines.take(untagged)))
    counted = Counter(tags.values())
    shares = corpus_shares(counted, untagged_counts(probabilities, trial.pool.sample(tags, classifier)))
    in_sample = Counter(trial.truth.values())
    for pattern in shares.keys() & in_sample.keys():
        _, low, high = shares[pattern]
        results["intervals with the sample's share"].append(low <= in_sample[pattern] / in_sample.total() <= high)
        results["intervals with the corpus's share"].append(low <= trial.corpus[pattern] / trial.corpus.total() <= high)
    [(commonest, n_lines)] = trial.corpus.most_common(1)
    if commonest in shares:
        share, low, high = shares[commonest]
        truth = n_lines / trial.corpus.total()
        results["commonest pattern: intervals with the corpus's share"].append(low <= truth <= high)
        results["commonest pattern: width"].append(high - low)
        results["commonest pattern: error"].append(abs(share - truth))
        results["commonest pattern: error of counting the tags"].append(abs(counted[commonest] / len(tags) - truth))


def score_accuracy(trial, tags, results):
    _, guesses, stated = trial.pool.suggest(tags, 0)
    if stated:
        truth = n_right(trial, guesses) / len(guesses)
        results["accuracy: intervals with the truth"].append(stated.low <= truth <= stated.high)
        results["accuracy: stated less true"].append(stated.value - truth)
        results["accuracy: error"].append(abs(stated.value - truth))


def refitting(options):
    for db in studies(options):
        trial = next(trial for trial in trials(db, options, 1000) if len(trial.truth) == 1000)
        seconds = []
        for n_tags in range(240, 261):
            tags = first_tags(trial, list(trial.truth), n_tags)
            start = time.process_time()
            trial.pool.suggest(tags)
            seconds.append(time.process_time() - start)
        print(f"250 tags of 1,000 lines: {1000 * np.median(seconds):.0f} ms of CPU; at first {1000 * seconds[0]:.0f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (choosing, intervals, refitting)}
    given = arguments(__doc__, parts).parse_args()
    given.work.mkdir(exist_ok=True)
    for name in given.parts:
        parts[name](given)
