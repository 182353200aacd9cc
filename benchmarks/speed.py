"""Print the table of docs/speed.md: python benchmarks/speed.py [peer|quick|editing|growth|readers]...

It needs ../shared and, for `peer`, an Rscript with data.table and text2vec on the PATH or in PDEVDB_RSCRIPT.
All the data is made up, and is generated anew from --seed.
"""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from timing import PDEVDB, measure, side_by_side

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parents[1] / "shared/tools"
FIRST_LEMMA = "LEMMA"

# The state of the study that each command starts from, and the command.
GROWING = [
    ("empty", "analyze study --no-report"),
    ("empty", "load study"),
    ("empty", "check study"),
    ("loaded", "distances --format csv"),
    ("loaded", "regress"),
    ("loaded", "agreement"),
    ("loaded", "diagnose"),
    ("analysed", "analyze study --no-report"),
    ("analysed", "sql 'FROM pair_rivalry' --format csv"),
    ("analysed", "status"),
    ("analysed", "rivals"),
    ("analysed", "show LEMMA"),
    ("analysed", "merge LEMMA 1 2"),
    ("analysed", "exclude AV"),
    ("analysed", "edit merge LEMMA 1 2"),
    ("analysed", "regress --formula 'rivalry ~ distance * finite + lemma' --method refined"),
    ("analysed", "regress --compare"),
    ("analysed", "report --out out/report.html"),
    ("analysed", "plot heatmap LEMMA --out out/heatmap.pdf"),
    ("analysed", "sheet AB --out out --lines 10"),
    ("analysed", "export out/study"),
    ("analysed", "forecast --encoder none"),
    ("analysed", "classify train --model lexical"),
    ("analysed", "classify evaluate --model lexical --seeds 1"),
    ("trained", "classify doubts"),
    ("trained", "classify predict lines.tsv --format csv"),
]
READING = [
    "load inputs/gradeup.xlsx",
    "load inputs/ratings.csv --scale 1-7",
    "load inputs/ratings.parquet --scale 1-7",
    "load inputs/phitag",
    "load inputs/concordance.tsv",
    "load inputs/entries.txt",
    "load inputs/ontology.json",
    "analyze inputs/largest --scale 1-7",
]
API_CALLS = [
    ("empty", "analyze('study', report=False)"),
    ("analysed", "sql('FROM analysis')"),
    ("analysed", "distances()"),
    ("analysed", "rivals()"),
    ("analysed", "export('out/study.xlsx')"),
]


class Bench:
    def __init__(self, root, seed):
        self.root, self.seed = root, seed
        self.folder = cache(self._generate)

    def _generate(self, times):
        """A folder with a study's files, and its database as loaded, as analysed and with a trained classifier."""
        folder = self.root / f"times{times}"
        options = ["--times", str(times), "--seed", str(self.seed)]
        measure([sys.executable, TOOLS / "make_study.py", folder / "study", *options], self.root)
        measure([PDEVDB, "load", "study", "--db", "loaded.duckdb"], folder)
        shutil.copy(folder / "loaded.duckdb", folder / "analysed.duckdb")
        measure([PDEVDB, "analyze", "--no-report", "--db", "analysed.duckdb"], folder)
        shutil.copy(folder / "analysed.duckdb", folder / "trained.duckdb")
        measure([PDEVDB, "classify", "train", "--model", "lexical", "--db", "trained.duckdb"], folder)
        lines = "COPY (SELECT lemma, kwic_id, text FROM kwic) TO 'lines.tsv' (DELIMITER '\t')"
        measure([PDEVDB, "sql", lines, "--db", "loaded.duckdb"], folder)
        return folder

    def command(self, text, times):
        with (self.folder(times) / "study/patterns.tsv").open() as patterns:
            lemma = [next(patterns), next(patterns)][1].split("\t")[0]
        return [PDEVDB, *shlex.split(text.replace(FIRST_LEMMA, lemma))]

    def run(self, commands, times, state, runs):
        folder = self.folder(times)

        def reset():
            shutil.rmtree(folder / "out", ignore_errors=True)
            (folder / "pdev.duckdb").unlink(missing_ok=True)
            if state != "empty":
                shutil.copy(folder / f"{state}.duckdb", folder / "pdev.duckdb")

        return side_by_side(commands, folder, runs, reset)


def row(job, ours, against, base, ratio, goal, met):
    print(f"| {job} | {ours} | {against} | {base} | {ratio:.2f} | {goal} | {'yes' if met else '**no**'} |", flush=True)


def peer(bench):
    r = [os.environ.get("PDEVDB_RSCRIPT", "Rscript"), TOOLS / "reference.R", "study", "out"]
    for times, goal, runs in ((1, 2, 7), (100, 3, 5)):
        jobs = ["analyze study --no-report"] + ["report --out out/report.html"] * (times == 1)
        theirs, ours, *report = bench.run([r, *(bench.command(job, times) for job in jobs)], times, "empty", runs)
        ratio = theirs.seconds / ours.seconds
        met = ratio >= goal and ours.megabytes <= 1500
        row(f"`analyze --no-report`, size {times}", ours, "R", theirs, ratio, f"R takes {goal}x; 1,500 MB", met)
        for cost in report:
            ratio = theirs.seconds / cost.seconds
            row("`report`, size 1", cost, "R", theirs, ratio, "R takes longer", ratio > 1)


def quick(bench):
    reading = ["sql 'FROM pair_rivalry LIMIT 10'", "rivals", "show LEMMA", "status", "analyze", "analyze study"]
    for library, goal, jobs in (("typer", 2, ["--help"]), ("duckdb", 3, reading)):
        commands = [[sys.executable, "-c", f"import {library}"], *(bench.command(job, 1) for job in jobs)]
        bench.run(commands, 1, "analysed", 1)  # leaves the report current, so that analyze has nothing to do
        base, *costs = side_by_side(commands, bench.folder(1), 21)
        for job, cost in zip(jobs, costs, strict=True):
            ratio = cost.seconds / base.seconds
            row(f"`{job}`, all current", cost, f"`import {library}`", base, ratio, f"at most {goal}", ratio <= goal)


def editing(bench):
    """An edit and the `show` after it, at 100 times the paper's size."""
    for edit in ("merge LEMMA 1 2", "reword LEMMA 1 --implicature shorter", "renumber LEMMA 1=2 2=1"):
        commands = [bench.command(job, 100) for job in (f"edit {edit}", "show LEMMA")]
        changing, showing = bench.run(commands, 100, "analysed", 5)
        seconds = changing.seconds + showing.seconds
        row(f"`edit {edit}`, size 100", changing, "then `show`", showing, seconds, "sum under 1.5 s", seconds < 1.5)


def tenfold(bench, job, state, command, small):
    [base], [cost] = (bench.run([command(times)], times, state, 1) for times in (small, 10 * small))
    ratio = cost.seconds / base.seconds
    row(f"`{job}`, {state}, size {10 * small}", cost, f"size {small}", base, ratio, "at most 11", ratio <= 11)


def growth(bench):
    for state, job in GROWING:
        tenfold(bench, job, state, lambda times, job=job: bench.command(job, times), 10)


def readers(bench):
    for times in (1, 10):
        measure([sys.executable, HERE / "inputs.py", "study", "inputs"], bench.folder(times))
    for job in READING:
        tenfold(bench, job, "empty", lambda times, job=job: bench.command(job, times), 1)
    for state, call in API_CALLS:
        command = [sys.executable, "-c", f"import pdevdb; pdevdb.Study().{call}"]
        tenfold(bench, f"Study().{call}", state, lambda _, command=command: command, 1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, quick, editing, growth, readers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    print("| Job | pdevdb | Against | Its cost | Ratio | Goal | Met |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root), arguments.seed)
        for name in arguments.parts:
            parts[name](bench)
