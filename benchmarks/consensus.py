"""The consensus on MASC's crowd labels: python benchmarks/consensus.py ../shared/data/masc [--peer PYTHON]

Each KWIC's first three labels are given, and the commonest of its other labels is the answer. Ties go to the lower
pattern. PYTHON is an interpreter that has crowd-kit and "scikit-learn<1.6", to score and time on the same labels.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from pdevdb.analysis.consensus import CONSENSUS
from pdevdb.facts import LoadOptions, load
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, refresh

LINE = ["lemma", "kwic_id"]
PEER_METHODS = ("MajorityVote", "DawidSkene", "OneCoinDawidSkene", "Wawa", "ZeroBasedSkill", "MMSR", "GLAD", "MACE")
# It fits each verb alone, since their patterns differ, and prints the labels and the time that fitting took.
PEER = """
import json, sys, time, pandas, crowdkit.aggregation
labels = pandas.read_csv(sys.argv[1]).rename(columns={"kwic_id": "task", "annotator": "worker", "best": "label"})
verbs = [(lemma, rows[["task", "worker", "label"]]) for lemma, rows in labels.groupby("lemma")]
start = time.perf_counter(), time.process_time()
fits = [(lemma, getattr(crowdkit.aggregation, sys.argv[2])().fit_predict(rows)) for lemma, rows in verbs]
seconds = time.perf_counter() - start[0], time.process_time() - start[1]
rows = [(lemma, int(task), int(label)) for lemma, fit in fits for task, label in fit.items()]
print(json.dumps({"rows": rows, "seconds": seconds}))
"""


def commonest(labels):
    counts = labels.groupby([*LINE, "best"]).size().rename("n").reset_index()
    first = counts.sort_values(["n", "best"], ascending=[False, True]).drop_duplicates(LINE)
    return first.set_index(LINE)["best"]


def ours(file):
    """Return the consensus, and the seconds and CPU seconds from the study's labels to its stored rows."""
    import pdevdb.analysis.consensus.compute  # noqa: F401  The peer's imports are not timed either.

    with Database(file.with_suffix(".duckdb"), create=True) as db:
        load(db, [file], LoadOptions())
        refresh(db, JUDGMENT_CHECK)
        start = time.perf_counter(), time.process_time()
        refresh(db, CONSENSUS)
        seconds = time.perf_counter() - start[0], time.process_time() - start[1]
        query = "SELECT lemma, kwic_id::INTEGER AS kwic_id, pattern_id::INTEGER AS best, probability FROM consensus"
        return db.sql(query).df().set_index(LINE), seconds


def peers(python, file, method):
    found = json.loads(subprocess.run([python, "-c", PEER, file, method], check=True, capture_output=True).stdout)
    return pd.DataFrame(found["rows"], columns=[*LINE, "best"]).set_index(LINE)["best"], found["seconds"]


def calibration_error(probability, is_right):
    """Return the mean gap between probability and accuracy, over ten bins of equal width."""
    bins = np.minimum(probability * 10, 9).astype(int)
    return np.abs(np.bincount(bins, probability - is_right)).sum() / len(bins)


def score(name, found, answer, verbs, probability=None):
    is_right = found.reindex(answer.index) == answer
    by_verb = is_right.groupby("lemma").mean()
    figures = [f"{100 * by_verb[some].mean():9.1f}" for some in verbs]
    if probability is not None:
        probability = probability.reindex(answer.index)
        errors = [calibration_error(probability.loc[some], is_right.loc[some]) for some in verbs]
        figures.append("   calibration error " + ", ".join(f"{error:.3f}" for error in errors))
    print(f"{name:18}", *figures, flush=True)


def independent(folder):
    """Score the consensus on made-up annotators who, unlike real ones, err independently."""
    rng = np.random.default_rng(1)
    truth = rng.choice([1, 2, 3, 4], 2000, p=[0.5, 0.3, 0.15, 0.05])
    for n_annotators, attention in ((3, 0.8), (9, 0.4)):
        shape = (n_annotators, len(truth))
        given = np.where(rng.random(shape) < attention, truth, rng.integers(1, 5, shape))
        rows = [("v", kwic, f"w{annotator}", best) for (annotator, kwic), best in np.ndenumerate(given)]
        file = Path(folder, f"independent{n_annotators}.csv")
        pd.DataFrame(rows, columns=[*LINE, "annotator", "best"]).to_csv(file, index=False)
        found = ours(file)[0].sort_index()
        right, stated = (found["best"] == truth).mean(), found["probability"].mean()
        print(f"{n_annotators} made-up annotators, attending {attention:.0%}: {right:.2f} right, {stated:.2f} stated")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masc", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--methods", nargs="*", default=PEER_METHODS)
    options = parser.parse_args()
    labels = pd.read_csv(options.masc / "labels.csv.gz")
    is_given = labels.groupby(LINE).cumcount() < 3
    answer = commonest(labels[~is_given]).sort_index()
    everything = sorted(set(labels["lemma"]))
    verbs = everything[::2], everything[1::2], everything

    with tempfile.TemporaryDirectory() as folder:
        three, whole = Path(folder, "three.csv"), Path(folder, "whole.csv")
        labels[is_given].to_csv(three, index=False)
        labels.to_csv(whole, index=False)
        print(f"{'Percent right':18} {'tuned on':>9} {'held out':>9} {'all':>9}")
        score("majority", commonest(labels[is_given]), answer, verbs)
        consensus, _ = ours(three)
        score("consensus", consensus["best"], answer, verbs, consensus["probability"])
        for method in options.methods if options.peer else ():
            score(method, peers(options.peer, three, method)[0], answer, verbs)

        times = {"consensus": ours(whole)[1]}
        if options.peer:
            times["DawidSkene"] = peers(options.peer, whole, "DawidSkene")[1]
        for name, (seconds, cpu) in times.items():
            print(f"{name} on all {len(labels):,} labels: {seconds:.2f} s, {cpu:.2f} s of CPU")
        independent(folder)


if __name__ == "__main__":
    main()
