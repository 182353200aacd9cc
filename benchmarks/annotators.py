"""The figures of docs/annotators.md: python benchmarks/annotators.py ../shared/data [planted|crowd]...

`planted` adds one made-up annotator at a time to real ones, and counts how often they are flagged. `crowd` analyses
made-up studies in which thousands of annotators share a KWIC, and needs a Unix.
"""

import argparse
import csv
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from timing import PDEVDB, measure

from pdevdb.analysis.agreement.arrays import runs
from pdevdb.analysis.agreement.judgments import read_judgments
from pdevdb.analysis.annotators.flags import Assessor
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database

TRIALS = 100
# The files, the task, and how many KWICs the planted annotator judges.
STUDIES = {
    "wssim2": (["wssim2"], "rating", (30, 260)),
    "wsbest": (["wssim2", "wsbest"], "best", (50, 100, 260)),
    "masc": (["masc/labels.csv.gz"], "best", (100, 200, 930)),
}


def answers(judgments, rows, kind, rng):
    """Return random or constant answers for the items of these judgments: a score, or one of the lemma's patterns."""
    if not judgments.choices:
        n_answers = len(rows) if kind == "random" else 1
        return np.resize(rng.integers(len(judgments.scores), size=n_answers), len(rows))
    given = np.empty(len(rows), int)
    for lemma in np.unique(judgments.lemma[rows]):
        in_use = np.unique(judgments.category[judgments.lemma == lemma])
        patterns = [category for category in in_use if len(judgments.choices[category]) == 1]
        is_own = judgments.lemma[rows] == lemma
        given[is_own] = rng.choice(patterns, is_own.sum() if kind == "random" else 1)
    return given


def with_planted(judgments, kind, n_kwics, rng):
    starts = runs(judgments.item)[0]
    units = rng.choice(judgments.unit[-1] + 1, n_kwics, replace=False)
    rows = starts[np.isin(judgments.unit[starts], units)]
    planted = {name: getattr(judgments, name)[rows] for name in ("lemma", "unit", "item")}
    planted |= {"annotator": len(judgments.annotators), "category": answers(judgments, rows, kind, rng)}
    columns = {name: np.insert(getattr(judgments, name), rows, values) for name, values in planted.items()}
    return replace(judgments, annotators=[*judgments.annotators, "planted"], **columns)


def planted(data, folder):
    rng = np.random.default_rng(1)
    for name, (files, task, sizes) in STUDIES.items():
        with Database(folder / f"{name}.duckdb", create=True) as db:
            load(db, [data / file for file in files], LoadOptions())
            judgments = read_judgments(db, task).compared()
        flags = Assessor(judgments).in_study().flag
        print(f"{name}: {flags.astype(bool).sum()} of its {len(flags)} annotators are flagged")
        for n_kwics in sizes:
            for kind in ("random", "constant"):
                trials = (with_planted(judgments, kind, n_kwics, rng) for _ in range(TRIALS))
                flags = [Assessor(trial).in_study().flag[-1] for trial in trials]
                n_flagged = sum(map(bool, flags))
                print(f"  {kind} on {n_kwics} KWICs: {n_flagged} of {TRIALS} flagged, {flags.count(kind)} as that")


def write_crowd(path, n_annotators, rng):
    """Everyone rates and tags KWIC 0 of one lemma, and ten KWICs that they share with four others."""
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["lemma", "kwic_id", "annotator", "1", "2", "3", "best"])
        for annotator in range(n_annotators):
            team = annotator // 5
            own = [(f"verb{team % 20}", 1 + team * 10 + n) for n in range(10)]
            for lemma, kwic in [("verb0", 0), *own]:
                scores = np.clip(1 + 5 * (np.arange(3) == kwic % 3) + rng.integers(-1, 3, 3), 1, 7)
                best = kwic % 3 if rng.random() < 0.8 else rng.integers(3)
                writer.writerow([lemma, kwic, f"w{annotator}", *scores, best + 1])


def crowd(_, folder):
    for n_annotators in (1000, 5000):
        write_crowd(folder / "crowd.csv", n_annotators, np.random.default_rng(1))
        study = ["--db", f"crowd{n_annotators}.duckdb"]
        analysis = measure([PDEVDB, "analyze", "crowd.csv", "--scale", "1-7", *study], folder)
        consensus = measure([PDEVDB, "consensus", *study], folder)
        print(f"{n_annotators:,} annotators: analyze, with its report, {analysis}; consensus {consensus}")


def main():
    parts = {"planted": planted, "crowd": crowd}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts:
            parts[name](options.data, Path(folder))


if __name__ == "__main__":
    main()
