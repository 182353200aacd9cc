"""The figures of docs/classify.md: python benchmarks/classify.py ../shared/data WORK [PART]...

The parts are scores, paper, doubts and speed. The studies stay in the folder WORK with their vectors, so that a
second run, or benchmarks/tagging.py, encodes and parses nothing. `--encoder NAME` changes the encoder. `speed` needs a
Unix, and `--peer PYTHON` names a Python with torch and transformers to compare it with. Run it alone for its memory
figures, since a command inherits the peak of the process that starts it.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from pdevdb import Study
from pdevdb.api import classify
from pdevdb.cli.output import Format, print_rows
from pdevdb.store import Database
from pdevdb.text.hub import TAGGING_ENCODER

STUDIES = {"semcor": ["semcor/verbs.tsv", "wordnet30"], "answer": ["pdev/answer.tsv"]}
# Every other verb of SemCor's. The settings were chosen on these, and the rest are scored apart.
TUNING_VERBS = "appear call consider find give include look mean move receive show try write".split()  # noqa: SIM905
PRECISIONS = (0.7, 0.8, 0.86, 0.9, 0.95, 0.98)
SPEED_LINES = 1000

# The model as its manual shows it, on batches of like length. It prints its CPU time, without its start.
PLAIN_ENCODER = """
import sys, time, torch, transformers
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[2])
model = transformers.AutoModel.from_pretrained(sys.argv[2])
rows = open(sys.argv[1], encoding="utf-8").read().splitlines()[1:]
texts = sorted((" ".join(row.split("\\t")[1:]) for row in rows), key=len)
start = time.process_time()
with torch.inference_mode():
    for first in range(0, len(texts), 32):
        model(**tokenizer(texts[first : first + 32], padding=True, truncation=True, return_tensors="pt"))
print(time.process_time() - start)
"""


def studies(options):
    for name, files in STUDIES.items():
        path = options.work / f"{name}.duckdb"
        if not path.exists():
            Study(path).load(*(options.data / file for file in files))
        with Database(path) as db:
            print(f"\n{name}")
            yield db


def show(db, query, *parameters):
    print_rows(db.sql(query, *parameters), Format.table)
    print()


def show_means(db):
    query = """
        SELECT model, CASE WHEN grouping(is_tuned) THEN 'all' WHEN is_tuned THEN 'tuning' ELSE 'others' END AS verbs,
            100 * avg(COLUMNS('micro_(precision|recall|f1)|macro_f1'))
        FROM (SELECT *, list_contains(?, headword(lemma)) AS is_tuned FROM classifier_score WHERE lemma IS NOT NULL)
        GROUP BY GROUPING SETS ((model, is_tuned), (model)) ORDER BY verbs, model
    """
    show(db, query, TUNING_VERBS)


def scores(options):
    for db in studies(options):
        classify.evaluate(db, ["lexical", "encoder"], encoder=options.encoder)
        show_means(db)
        show(db, " UNION ALL ".join(map(kept_precision, PRECISIONS)) + " ORDER BY ALL")
        calibration = """
            SELECT model, sum(gap) / sum(n) AS calibration_error FROM (
                SELECT model, count(*) AS n, abs(sum(confidence - (predicted_pattern = pattern_id)::INT)) AS gap
                FROM detail.test_prediction WHERE confidence IS NOT NULL GROUP BY model, floor(10 * confidence)
            ) GROUP BY model ORDER BY model"""
        show(db, calibration)


def kept_precision(asked):
    """Return a query for the mean over verbs, and for the worst seed with all its lines pooled."""
    return f"""
        SELECT model, {asked} AS asked, micro_precision, micro_recall, worst_seed FROM classifier_score_at({asked})
        JOIN (
            SELECT model, min(kept) AS worst_seed FROM (
                SELECT model, avg((predicted_pattern = pattern_id)::INT) AS kept
                FROM detail.test_prediction WHERE safe_precision >= {asked} GROUP BY model, seed
            ) GROUP BY model
        ) USING (model) WHERE lemma IS NULL"""


def paper(options):
    for db in studies(options):
        if not db.value("SELECT count(*) FROM detail.triple"):
            classify.load_corpus(db, [options.data / "semcor/sentences.txt.gz"])
        for minscore, mindiff in ((0.9, 0.1), (0, 0)):
            print(f"minscore {minscore}, mindiff {mindiff}")
            classify.evaluate(db, ["paper"], minscore=minscore, mindiff=mindiff)
            show_means(db)


def doubts(options):
    """Give one line in twenty another of its lemma's patterns, and see whether it is found."""
    for db in studies(options):
        classify.train(db, encoder=options.encoder)
        n_doubted = db.value("SELECT count(*) FROM doubtful_tag")
        print(f"Doubted as they are: {n_doubted} of {db.value('SELECT count(*) FROM kwic')}")
        with Database(Path(shutil.copy(db.path, options.work / "spoilt.duckdb"))) as spoilt:
            with spoilt.writing():
                spoilt.execute("""
                    CREATE TABLE wrong AS
                    SELECT lemma, a.kwic_id, arg_min(b.pattern_id, md5(a.kwic_id || b.pattern_id)) AS pattern_id
                    FROM detail.tagged_line AS a
                    JOIN (SELECT DISTINCT lemma, pattern_id FROM detail.tagged_line) AS b USING (lemma)
                    WHERE md5_number(a.kwic_id) % 20 = 0 AND a.pattern_id <> b.pattern_id GROUP BY ALL;
                    UPDATE best_pattern AS b SET pattern_id = wrong.pattern_id
                    FROM wrong WHERE (b.lemma, b.kwic_id) = (wrong.lemma, wrong.kwic_id)""")
            listed = len(classify.doubtful_tags(spoilt).rows)
            found = spoilt.value("SELECT count(*) FROM doubtful_tag JOIN wrong USING (lemma, kwic_id)")
            print(f"Of {spoilt.value('SELECT count(*) FROM wrong')} spoilt tags, {found} are among {listed} doubted")


def speed(options):
    """Time the whole command on a sample of SemCor's lines, each made unlike any other by a number at its end."""
    study = options.work / "semcor.duckdb"
    path = options.work / "lines.tsv"
    rows = [line.split("\t") for line in (options.data / "semcor/verbs.tsv").read_text("utf-8").splitlines()[1:]]
    random.Random(1).shuffle(rows)
    models = {
        "lexical": (("--model", "lexical"), (10_000, 100_000)),
        options.encoder: (("--encoder", options.encoder), (SPEED_LINES,)),
    }
    for name, (choice, sizes) in models.items():
        timed("train", *choice, "--db", study)
        for n_lines in sizes:
            write_lines(path, rows, n_lines)
            seconds, megabytes = timed("predict", path, "--format", "csv", "--db", study)
            print(f"{name}, {n_lines:,} lines: {n_lines / seconds:.0f} a second of CPU, {megabytes:.0f} MB")
    if options.peer:
        command = [options.peer, "-c", PLAIN_ENCODER, path, TAGGING_ENCODER]
        seconds = float(subprocess.run(command, capture_output=True, check=True).stdout)
        print(f"{TAGGING_ENCODER} in transformers: {SPEED_LINES / seconds:.1f} a second of CPU")


def write_lines(path, rows, n_lines):
    with path.open("w", encoding="utf-8") as file:
        file.write("lemma\tleft\tnode\tright\n")
        for number, (lemma, _, left, node, right) in enumerate(islice(cycle(rows), n_lines)):
            file.write(f"{lemma}\t{left}\t{node}\t{right} {number}\n")


def timed(*arguments):
    """Return a command's seconds of CPU and its peak memory in MB."""
    command = [sys.executable, "-m", "pdevdb", "classify", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def arguments(description, parts):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--encoder", default="default")
    return parser


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, paper, doubts, speed)}
    parser = arguments(__doc__, parts)
    parser.add_argument("--peer")
    given = parser.parse_args()
    given.work.mkdir(exist_ok=True)
    for name in given.parts:
        start = time.process_time()
        parts[name](given)
        print(f"{name} took {time.process_time() - start:.0f} s of this process's CPU")
