"""The figures of docs/forecast.md: python benchmarks/forecast.py ../shared/data [scores] [parse] [speed]"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from pdevdb.analysis.forecast import compare, forecast
from pdevdb.analysis.forecast.pairs import TERMS, Pairs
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
        for dropped in TERMS[:6]:
            predicted = predict_unseen(pairs, [term for term in TERMS if term != dropped])
            print(f"Verbs, without {dropped}: {verb_spearman(rated.assign(predicted=predicted)):.3f}")
        errors = np.abs(predict_unseen(pairs) - pairs.observed), np.abs(np.nanmean(pairs.observed) - pairs.observed)
        model, constant = (pd.Series(error).groupby(rated.lemma).mean().mean() for error in errors)
        print(f"Mean absolute error per lemma: {model:.2f}, against {constant:.2f} for a constant")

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
    """Two whole processes: the forecast, and one that only encodes each of WordNet's verb glosses once."""
    with Database(scratch / "wordnet.duckdb", create=True) as db:
        load(db, [data / "wordnet30"], LoadOptions())
        glosses = db.value("SELECT string_agg(DISTINCT gloss, chr(10)) FROM wordnet_sense")
    (scratch / "glosses.txt").write_text(glosses, encoding="utf-8")
    encoding = timed("-c", ENCODE_ONLY, scratch / "glosses.txt")
    forecasting = timed("-m", "pdevdb", "forecast", "--db", scratch / "wordnet.duckdb")
    print(f"Encoding {encoding:.1f} s, forecast {forecasting:.1f} s: {forecasting / encoding:.2f} times")


def timed(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for part in (scores, parse, speed):
            if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
                part(Path(sys.argv[1]), Path(folder))
