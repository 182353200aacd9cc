"""The figures of docs/grouping.md: python benchmarks/grouping.py DATA [scores] [lines] [speed] [ship] [--keep FOLDER]

DATA has the folders wordnet30, ontonotes, wssim2, wsbest, semcor and masc. `ship` fits the weights that pdevdb ships,
and runs only if it is named. With --keep, the studies are kept in a folder, so that no text is encoded again.
"""

import argparse
import json
import shutil
import tempfile
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from forecast import compare_with_encoding
from grouping_studies import Studies
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from pdevdb.analysis.forecast import forecast
from pdevdb.analysis.forecast.arrays import folds_of
from pdevdb.analysis.forecast.pairs import KEYS
from pdevdb.analysis.grouping import shipped
from pdevdb.analysis.grouping.candidates import is_alternation
from pdevdb.analysis.grouping.evidence import EvidenceModel
from pdevdb.analysis.grouping.model import KINDS, PREDICTORS, DictionaryModel
from pdevdb.analysis.grouping.pairs import SOURCES
from pdevdb.api.grouping import group
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

CREDIT = (
    "the sense groups of the OntoNotes project, Princeton's WordNet 3.0 and SemCor, WSsim-2, and MASC's crowd labels"
)
N_FOLDS = 5
THRESHOLDS = np.arange(0.05, 1, 0.01).round(2)
ENCODER = ""  # the default


def by_entry(pairs, values):
    return np.split(values, np.flatnonzero(np.diff(pairs.entry)) + 1)


def joining_level(pairs, score):
    """Return the highest threshold at which `group`'s clustering puts each pair into one group."""
    return 1 - np.concatenate([cophenet(linkage(1 - part, "average")) for part in by_entry(pairs, score)])


def f1(joined, same):
    known = ~np.isnan(same)
    return 2 * (joined[known] @ same[known]) / (joined[known].sum() + same[known].sum())


def best_threshold(level, same):
    return max(THRESHOLDS, key=lambda threshold: f1(level >= threshold, same))


def folds(pairs, same):
    """Yield each fold's rows, and the answers with those rows hidden."""
    fold = folds_of(pairs.entry, N_FOLDS)
    for number in range(N_FOLDS):
        yield fold == number, np.where(fold == number, np.nan, same)


def held_out(pairs, same, predictors):
    """Return each pair's logit from a model of the other folds, and the threshold that was best on those folds."""
    logits, thresholds = np.empty((2, len(same)))
    for rows, others in folds(pairs, same):
        fitted = DictionaryModel.fit(pairs, others, predictors).logits(pairs)
        logits[rows] = fitted[rows]
        thresholds[rows] = best_threshold(joining_level(pairs, expit(fitted)), others)
    return logits, thresholds


def aucs(pairs, score, same):
    """Return the AUC within each verb that has six pairs or more, and both kinds."""
    table = pd.DataFrame({"entry": pairs.entry, "score": score, "same": same}).dropna()
    verbs = [rows for _, rows in table.groupby("entry") if len(rows) >= 6 and rows.same.nunique() == 2]
    return pd.Series([roc_auc_score(rows.same, rows.score) for rows in verbs])


def report(name, pairs, score, same, thresholds=None):
    level = joining_level(pairs, score)
    if thresholds is None:
        thresholds = np.empty(len(same))
        for rows, others in folds(pairs, same):
            thresholds[rows] = best_threshold(level, others)
    joined = level >= thresholds
    within = aucs(pairs, score, same)
    table = pd.DataFrame({"entry": pairs.entry, "joined": joined, "same": same}).dropna()
    small = np.bincount(pairs.entry)[pairs.entry] <= 20 * 19 / 2
    print(
        f"{name:36} AUC {within.mean():.3f} ± {1.96 * within.sem():.3f}  F1 {f1(joined, same):.3f}",
        f" precision {table.same[table.joined].mean():.2f}  recall {table.joined[table.same == 1].mean():.2f}",
        f" F1 up to 20 senses {f1(joined[small], same[small]):.3f}",
    )


def calibration(probability, same):
    table = pd.DataFrame({"said": probability, "found": same}).dropna()
    bins = table.groupby((table.said * 10).astype(int))
    means = bins.mean().assign(pairs=bins.size())
    print(means.round(2).T.to_string(header=False))
    print(f"Mean gap: {np.average(abs(means.said - means.found), weights=means.pairs):.3f}\n")


def scores(studies):
    pairs, same = studies.pairs(studies.wordnet(), ENCODER)
    print(f"{pairs.entry.max() + 1:,} verbs, {np.isfinite(same).sum():,} pairs")
    with Database(studies.wordnet()) as db:
        keys = pd.DataFrame({key: pairs.columns[key] for key in KEYS})
        forecasts = keys.merge(forecast(db, model="shipped").df(), how="left").predicted.to_numpy()
    report("Merge everything", pairs, np.ones(len(same)), same)
    report("The forecast", pairs, (forecasts - 3) / 18, same)
    report("meaning alone", pairs, pairs.columns["meaning"], same)
    logits, thresholds = held_out(pairs, same, PREDICTORS["wordnet", True])
    report("group", pairs, expit(logits), same, thresholds)
    for threshold in (0.4, 0.5, 0.7):
        report(f"group --threshold {threshold}", pairs, expit(logits), same, threshold)
    calibration(expit(logits), same)
    report("group, no encoder", pairs, expit(held_out(pairs, same, PREDICTORS["wordnet", False])[0]), same, thresholds)

    # These weights are fitted to WordNet, as the shipped ones are, and then given a study that lacks its links.
    plain, _ = studies.pairs(studies.plain(), ENCODER)
    report("Glosses: meaning alone", plain, plain.columns["meaning"], same)
    with Database(studies.plain()) as db:
        forecasts = keys.merge(forecast(db, model="shipped").df(), how="left").predicted.to_numpy()
    report("Glosses: the forecast", plain, (forecasts - 3) / 18, same)
    for name, is_encoded in (("Glosses: group, no encoder", False), ("Glosses: group", True)):
        for rows, others in folds(pairs, same):
            logits[rows] = DictionaryModel.fit(pairs, others, PREDICTORS["plain", is_encoded]).logits(plain)[rows]
        report(name, plain, expit(logits), same, thresholds)
    calibration(expit(logits), same)

    causes = pairs.columns["contrast"] == "cause"
    marked = is_alternation(plain.columns["contrast"], expit(logits), thresholds)
    print(f"From glosses, {marked.sum()} pairs are marked as alternations:", end=" ")
    print(f"{marked[causes].sum()} of the {causes.sum()} with WordNet's cause link, and", end=" ")
    print(f"{np.nanmean(same[marked]):.0%} of them are one sense in OntoNotes.")


@cache
def with_lines(studies):
    pairs, same = studies.pairs(studies.with_lines(), ENCODER)
    return pairs, same, held_out(pairs, same, PREDICTORS["wordnet", True])[0]


def lines(studies):
    pairs, same, logits = with_lines(studies)
    after = logits.copy()
    for rows, others in folds(pairs, same):
        after[rows] += sum(EvidenceModel.fit(pairs, others, logits).effects(pairs).values())[rows]
    for source in SOURCES:
        known = np.where(np.isnan(pairs.columns[source]), np.nan, same)
        before_aucs, after_aucs = (aucs(pairs, score, known) for score in (logits, after))
        print(f"{source}: {np.isfinite(known).sum()} pairs; AUC in {len(after_aucs)} verbs", end=" ")
        print(f"{before_aucs.mean():.3f} by the dictionary, {after_aucs.mean():.3f} with the lines")
    with Database(studies.with_lines()) as db:
        print(*group(db).notes, sep="\n")


def speed(studies):
    fresh = Studies(studies.data, Path(tempfile.mkdtemp(dir=studies.folder)))
    compare_with_encoding("group", fresh.wordnet())
    shutil.rmtree(fresh.folder)


def ship(studies):
    pairs, same = studies.pairs(studies.wordnet(), ENCODER)
    encoded, unencoded = (
        {kind: DictionaryModel.fit(pairs, same, PREDICTORS[kind, is_encoded]) for kind in KINDS}
        for is_encoded in (True, False)
    )
    threshold = best_threshold(joining_level(pairs, expit(encoded["wordnet"].logits(pairs))), same)
    evidence = EvidenceModel.fit(*with_lines(studies))
    weights = shipped.Shipped(CREDIT, Encoder().identity, threshold, encoded, unencoded, evidence)
    shipped.FILE.write_text(json.dumps(asdict(weights), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["scores", "lines", "speed"])
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        given = Studies(arguments.data, folder)
        for part in (ship, scores, lines, speed):
            if part.__name__ in arguments.parts:
                part(given)
