"""The figures of docs/classify.md: python benchmarks/classify.py ../shared/data WORK [scores|paper|doubts|speed]...

The studies stay in the folder WORK, so that a second run encodes and parses nothing. `--encoder NAME` changes the
encoder of `scores`. `speed` needs a Unix.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from pdevdb import classify
from pdevdb.cli.output import Format, print_rows
from pdevdb.facts import load
from pdevdb.store import Database

STUDIES = {"semcor": ["semcor/verbs.tsv", "wordnet30"], "answer": ["pdev/answer.tsv"]}
PRECISIONS = (0.7, 0.8, 0.86, 0.9, 0.95, 0.98)
MEANS = "model, micro_precision, micro_recall, micro_f1, macro_precision, macro_recall, macro_f1"

# No more than the tokenizer and the model, on batches of like length. It prints its own time, without its start.
BARE_ENCODER = """
import os, sys, time, numpy, onnxruntime, tokenizers
from huggingface_hub import hf_hub_download
from pdevdb.text.encoder import SMALL_ENCODER
files = [hf_hub_download(SMALL_ENCODER, f, local_files_only=True) for f in ("tokenizer.json", "onnx/model.onnx")]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", 0))
tokenizer, session = tokenizers.Tokenizer.from_file(files[0]), onnxruntime.InferenceSession(files[1], options)
tokenizer.no_padding()
texts = [" ".join(line.split("\\t")[1:]) for line in open(sys.argv[1], encoding="utf-8")][1:]
start = time.perf_counter(), time.process_time()
encoded = sorted((encoding.ids for encoding in tokenizer.encode_batch(texts)), key=len)
for first in range(0, len(encoded), 16):
    batch = encoded[first : first + 16]
    ids = numpy.array([tokens + [0] * (len(batch[-1]) - len(tokens)) for tokens in batch])
    session.run(None, {"input_ids": ids, "attention_mask": ids.clip(0, 1), "token_type_ids": 0 * ids})
print(time.perf_counter() - start[0], time.process_time() - start[1])
"""


def studies(options):
    for name, files in STUDIES.items():
        with Database(options.work / f"{name}.duckdb", create=True) as db:
            load(db, [options.data / file for file in files])
            print(f"\n{name}")
            yield db


def scores(options):
    for db in studies(options):
        start = time.process_time()
        rows = classify.evaluate(db, ["lexical", "encoder"], encoder=options.encoder)
        print_rows(rows.filter("lemma = 'MEAN'").project(MEANS), Format.table)
        print(f"{time.process_time() - start:.0f} s of CPU\n")
        print_rows(db.sql(" UNION ALL ".join(map(kept_precision, PRECISIONS)) + " ORDER BY ALL"), Format.table)
        calibration = """
            SELECT model, sum(gap) / sum(n) AS calibration_error FROM (
                SELECT model, count(*) AS n, abs(sum(confidence - (predicted_pattern = pattern_id)::INT)) AS gap
                FROM detail.test_prediction WHERE confidence IS NOT NULL GROUP BY model, floor(10 * confidence)
            ) GROUP BY model ORDER BY model"""
        print_rows(db.sql(calibration), Format.table)


def kept_precision(asked):
    """The mean over verbs, and that of the worst seed with all its lines pooled."""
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
            rows = classify.evaluate(db, ["paper"], minscore=minscore, mindiff=mindiff)
            print_rows(rows.filter("lemma = 'MEAN'").project(MEANS), Format.table)


def doubts(options):
    """Give one line in twenty another of its lemma's patterns, and see whether it is found."""
    for db in studies(options):
        classify.train(db)
        print(f"Doubted as they are: {len(classify.doubtful_tags(db))} of {db.value('SELECT count(*) FROM kwic')}")
        db.execute("CHECKPOINT")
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
            listed = len(classify.doubtful_tags(spoilt))
            found = spoilt.value("SELECT count(*) FROM doubtful_tag JOIN wrong USING (lemma, kwic_id)")
            print(f"Of {spoilt.value('SELECT count(*) FROM wrong')} spoilt tags, {found} are among {listed} doubted")


def speed(options):
    """The whole command, start included, on SemCor's lines, each made unlike any other by a number at its end."""
    study, path = options.work / "semcor.duckdb", options.work / "lines.tsv"
    rows = [line.split("\t") for line in (options.data / "semcor/verbs.tsv").read_text("utf-8").splitlines()[1:]]

    def write_lines(n_lines):
        with path.open("w", encoding="utf-8") as file:
            file.write("lemma\tleft\tnode\tright\n")
            for n, (lemma, _, left, node, right) in enumerate(islice(cycle(rows), n_lines)):
                file.write(f"{lemma}\t{left}\t{node}\t{right} {n}\n")

    write_lines(10_000)
    printed = subprocess.run([sys.executable, "-c", BARE_ENCODER, path], capture_output=True, check=True).stdout
    bare_wall, bare_cpu = (10_000 / float(seconds) for seconds in printed.split())
    print(f"\nBare encoder: {bare_wall:.0f} lines a second, {bare_cpu:.0f} a second of CPU")
    for model, sizes in (("encoder", (10_000, 30_000)), ("lexical", (10_000, 100_000, 500_000))):
        timed("train", "--model", model, "--db", study)
        for n_lines in sizes:
            write_lines(n_lines)
            wall, cpu, megabytes = timed("predict", path, "--format", "csv", "--db", study)
            print(
                f"{model}, {n_lines:,} lines: {n_lines / wall:.0f} a second, {n_lines / wall / bare_wall:.2f} times"
                f" the bare encoder ({n_lines / cpu / bare_cpu:.2f} by CPU time), {megabytes:.0f} MB"
            )


def timed(*arguments):
    start, command = time.perf_counter(), [sys.executable, "-m", "pdevdb", "classify", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, paper, doubts, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--encoder")
    given = parser.parse_args()
    for name in given.parts:
        parts[name](given)
