"""The concordance figures of docs/writing.md: python benchmarks/corpus.py ../shared/data WORK [speed] [recall]

`speed` needs a Unix with grep, and writes 600 MB into the folder WORK.
"""

import argparse
import csv
import gzip
import sys
from pathlib import Path

import timing

from pdevdb import Study
from pdevdb.reading.sampling import text_hits
from pdevdb.reading.trees import read_conllu
from pdevdb.text.forms import Finder, forms_of
from pdevdb.text.sifting import Sieve

HIDE_SPACY = "import pdevdb.text.parser as parser; parser.find_spec = lambda name: None"
WITHOUT_SPACY = [sys.executable, "-c", f"{HIDE_SPACY}; from pdevdb.__main__ import main; main()"]
LEMMAS = ("abolish", "answer", "make")  # rare, common and very common
NOUNS_TOO = ("answer", "call", "change", "help", "look", "move", "need", "place", "show", "use", "work")


def write_corpus(data, path, n_words):
    """SemCor's sentences over and over, each time after another number, so that no line is a repeat."""
    if path.exists():
        return
    with gzip.open(data / "semcor/sentences.txt.gz", "rt", encoding="utf-8") as file:
        lines = file.readlines()
    n_copies = -(-n_words // sum(len(line.split()) for line in lines))
    with path.open("w", encoding="utf-8") as out:
        for copy in range(n_copies):
            out.writelines(f"{copy} {line}" for line in lines)


def speed(data, work, runs):
    for millions in (10, 100):
        write_corpus(data, work / f"{millions}.txt", millions * 10**6)

    def load(program, millions, lemma, number):
        options = f"--as corpus --lemma {lemma} --sample 250 --db timed{number}.duckdb"
        return [*program, "load", f"{millions}.txt", *options.split()]

    def grep(flags, lemma):
        words = " ".join(f"-e {form}" for form in sorted(forms_of(lemma, "en")))
        return ["sh", "-c", f"grep {flags} {words} 100.txt | wc -l"]  # Into /dev/null, it would stop at the first.

    def forget():
        for path in work.glob("timed*.duckdb"):
            path.unlink()

    print(
        "| Lemma | grep -w | grep -iw | Load without spaCy | Load with spaCy | A tenth, without |\n" + "|---" * 6 + "|"
    )
    for lemma in LEMMAS:
        commands = [grep("-w", lemma), grep("-iw", lemma), load(WITHOUT_SPACY, 100, lemma, 1)]
        commands += [load([timing.PDEVDB], 100, lemma, 2), load(WITHOUT_SPACY, 10, lemma, 3)]
        exact, any_case, *ours = timing.side_by_side(commands, work, runs, forget)
        cells = [lemma, f"{exact.seconds:.2f} s", f"{any_case.seconds:.2f} s", *map(str, ours)]
        print(f"| {' | '.join(cells)} |", flush=True)


def recall(data, work):
    """Of the verbs that SemCor's taggers marked, how many the search finds, and how many the parser then keeps."""
    with (data / "semcor/verbs.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    corpus = data / "semcor/sentences.txt.gz"
    study = Study(work / "recall.duckdb")
    searched = set()
    for lemma in sorted({row[0] for row in rows}):
        searched |= {(lemma, *hit[:3]) for hit in text_hits(corpus, None, Finder(lemma, "en"), 0)}
        study.load(corpus, kind="corpus", lemma=lemma)
    parts = "text[:target_start], text[target_start + 1:target_end], text[target_end + 1:]"
    kept = study.sql(f"SELECT lemma, {parts} FROM kwic")
    for name, lines in (("found", searched), ("kept", list(kept.itertuples(index=False)))):
        print(f"Of {len(rows):,} tagged verbs, {name}: {share_among(rows, lines):.2%}")
    nouns_left_out(data)


def share_among(rows, lines):
    """A line may be one sentence of a row, which SemCor did not split."""
    by_node = {}
    for lemma, left, node, right in lines:
        by_node.setdefault((lemma, node), []).append((left.strip(), right.strip()))
    n_found = sum(
        any(left.endswith(before) and right.startswith(after) for before, after in by_node.get((lemma, node), ()))
        for lemma, _, left, node, right in rows
    )
    return n_found / len(rows)


def nouns_left_out(data):
    trees = list(read_conllu(data / "ud-ewt/en_ewt-ud-dev.conllu"))
    forms = {form for lemma in NOUNS_TOO for form in forms_of(lemma, "en")}
    sieve = Sieve("verb", "en")
    for pos in ("NOUN", "VERB"):
        hits = [
            (tree.text[: token.start], token.form, tree.text[token.end :])
            for tree in trees
            for token in tree.tokens
            if token.pos == pos and token.form.lower() in forms
        ]
        print(f"Of {len(hits)} words that the English Web Treebank tags {pos}, kept: {sum(sieve.keeps(hits))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=["speed", "recall"])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    if "speed" in arguments.parts:
        speed(arguments.data, arguments.work, arguments.runs)
    if "recall" in arguments.parts:
        recall(arguments.data, arguments.work)


if __name__ == "__main__":
    main()
