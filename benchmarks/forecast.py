"""The figures of docs/forecast.md: python benchmarks/forecast.py ../shared/data [scores] [parse] [speed]"""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from pdevdb.analysis.forecast import compare, forecast
from pdevdb.analysis.forecast.arrays import entry_size
from pdevdb.analysis.forecast.model import fit
from pdevdb.analysis.forecast.pairs import ENTRY_TERMS, TERMS, Pairs
from pdevdb.analysis.forecast.scores import predict_unseen
from pdevdb.analysis.lines.stages import features
from pdevdb.api.forecast import compare_models
from pdevdb.cli.output import Format, print_rows
from pdevdb.facts import LoadOptions, load
from pdevdb.reading.trees import read_conllu
from pdevdb.store import Database
from pdevdb.text.grammar import opacity

EVERY_OTHER = "SELECT annotator FROM annotator QUALIFY row_number() OVER (ORDER BY annotator) % 2 = ?"
ENCODE_ONLY = """
import sys
from pdevdb.text.encoder import Encoder
Encoder().encode(open(sys.argv[1], encoding="utf-8").read().splitlines())
"""


def scores(data, scratch):
    with Database(scratch / "wssim.duckdb", create=True) as db:
        load(db, [data / "wssim2", data / "wordnet30"], LoadOptions())
        print_rows(compare(db), Format.table)
        print(*compare_models(db).notes, sep="\n")

        pairs = Pairs.read(db)
        rated = pd.DataFrame({**pairs.keys, "observed": pairs.observed})
        predicted = predict_unseen(pairs, [*TERMS[:6], *ENTRY_TERMS])
        print(f"Verbs, with only the first six predictors: {verb_spearman(rated.assign(predicted=predicted)):.3f}")
        errors = np.abs(predict_unseen(pairs) - pairs.observed), np.abs(np.nanmean(pairs.observed) - pairs.observed)
        model, constant = (pd.Series(error).groupby(rated.lemma).mean().mean() for error in errors)
        print(f"Mean absolute error per lemma: {model:.2f}, against {constant:.2f} for a constant")

        small_entries(db, pairs)

        print("\nWithout the encoder:")
        forecast(db, encoder="none")
        print_rows(compare(db).filter("model = 'forecast'"), Format.table)

        halves = []
        for half in (0, 1):
            with db.writing():
                db.execute(f"UPDATE annotator SET excluded = annotator IN ({EVERY_OTHER})", half)
            halves.append(
                db.sql("SELECT lemma, mean_rivalry FROM pair_rivalry ORDER BY lemma, pattern_a, pattern_b").df()
            )
        both = halves[0].assign(observed=halves[0].mean_rivalry, predicted=halves[1].mean_rivalry)
        print(f"Verbs, four annotators against the other four: {verb_spearman(both):.3f}")


def small_entries(db, pairs):
    """No rated entry has two patterns, so take each rated pair as one, with the KWICs that it fits best."""
    two = db.sql("""
        WITH best AS (
            FROM appropriateness QUALIFY rank() OVER (PARTITION BY lemma, kwic_id ORDER BY appropriateness DESC) = 1
        )
        SELECT avg(rivalry) AS observed, any_value(meaning) AS meaning
        FROM rivalry AS own JOIN detail.forecast_predictor USING (lemma, pattern_a, pattern_b)
        WHERE EXISTS (
            FROM best
            WHERE best.lemma = own.lemma AND best.kwic_id = own.kwic_id AND pattern_id IN (pattern_a, pattern_b)
        )
        GROUP BY lemma, pattern_a, pattern_b
    """).df()
    terms = np.zeros((len(two), len(TERMS)))
    terms[:, -2:] = np.column_stack([np.full(len(two), -np.log(2)), two.meaning])
    sizes = entry_size(pairs.lemma_index)[pairs.lemma_index]
    model = fit(pairs)
    for name, chosen in (("With ceilings", model), ("Without", replace(model, ceilings=np.inf))):
        errors = chosen.predict(terms) - two.observed
        top = sizes[np.argsort(-chosen.predict(pairs.terms))[:500]]
        print(
            f"{name}: entries of two are missed by {errors.abs().mean():.2f} ({errors.mean():+.2f} on average);", end=""
        )
        print(f" of the top 500 pairs, {sum(top == 2)} are from entries of two and {sum(top == 3)} of three")


def verb_spearman(pairs):
    verbs = pairs[pairs.lemma.str.endswith(".v")].dropna(subset="observed")
    return np.mean([spearmanr(rows.predicted, rows.observed).statistic for _, rows in verbs.groupby("lemma")])


def parse(data, scratch):
    """Each gold verb becomes a KWIC of raw text. Gold finiteness is read straight off the gold features."""
    verbs = pd.DataFrame(
        {
            "lemma": "verb",
            "text": tree.text,
            "target_start": token.start,
            "target_end": token.end,
            "gold_finite": any("VerbForm=Fin" in tree.tokens[word].features for word in (i, *tree.children(i, "aux"))),
            "gold_opacity": opacity(tree, i) or "none",
            "even": number % 2 == 0,
        }
        for number, tree in enumerate(read_conllu(data / "ud-ewt/en_ewt-ud-dev.conllu"), 1)
        for i, token in enumerate(tree.tokens)
        if token.pos == "VERB"
    )
    verbs["kwic_id"] = verbs.index.astype(str)
    with Database(scratch / "ud.duckdb", create=True) as db:
        with db.writing():
            db.insert("kwic", verbs[["lemma", "kwic_id", "text", "target_start", "target_end"]])
        verbs = verbs.merge(features(db).df(), how="left")
    for name, rows in (("All sentences", verbs), ("Even sentences", verbs[verbs.even])):
        finite, opaque = (rows.finite == rows.gold_finite).mean(), (rows.opacity == rows.gold_opacity).mean()
        print(f"{name}, {len(rows):,} verbs: finiteness agrees on {finite:.1%}, opacity on {opaque:.1%}")


def speed(data, scratch):
    with Database(scratch / "wordnet.duckdb", create=True) as db:
        load(db, [data / "wordnet30"], LoadOptions())
    compare_with_encoding("forecast", scratch / "wordnet.duckdb")


def compare_with_encoding(command, study):
    """Time whole processes: the command, and ones that only encode each of WordNet's texts once."""
    with Database(study) as db:
        texts = {
            "glosses": db.value("SELECT string_agg(DISTINCT gloss, chr(10)) FROM wordnet_sense"),
            "examples": db.value("SELECT string_agg(DISTINCT text, chr(10)) FROM pattern_example"),
        }
    seconds = {command: timed("-m", "pdevdb", command, "--db", study)}
    for name, text in texts.items():
        study.with_name("texts.txt").write_text(text, encoding="utf-8")
        seconds[name] = timed("-c", ENCODE_ONLY, study.with_name("texts.txt"))
    for measure, (own, glosses, examples) in zip(("CPU", "Wall"), np.transpose(list(seconds.values())), strict=True):
        print(
            f"{measure}: {command} {own:.1f} s; encoding the glosses {glosses:.1f} s ({own / glosses:.2f} times),",
            end="",
        )
        print(f" and with the examples {glosses + examples:.1f} s ({own / (glosses + examples):.2f} times)")


def timed(*arguments):
    """Return the seconds of CPU and of the clock."""
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    spent = np.subtract(os.times(), before)
    return spent[2] + spent[3], spent[4]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for part in (scores, parse, speed):
            if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
                part(Path(sys.argv[1]), Path(folder))
