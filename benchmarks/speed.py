"""Print the table of docs/speed.md: python benchmarks/speed.py [PART...] [--only TEXT] [--runs N] [--release FOLDER]

The parts are peer, real, editing, quick, growth, readers and api; `headline` stands for the first three. It needs
../shared and, for `peer`, an Rscript with data.table and text2vec on the PATH or in PDEVDB_RSCRIPT. Except for `real`,
the data is made up, and is generated anew from --seed.
"""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from speed_jobs import API_CALLS, AT_A_MODELS_PACE, COMMANDS, QUICK, READERS, STATES
from timing import PDEVDB, in_turns, measure, summary

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
STUDY = "pdev.duckdb"


class Bench:
    def __init__(self, root, options):
        self.root = root
        self.options = options
        self.folder = cache(self._generate)

    def wants(self, job):
        return self.options.only in job

    def named(self, text, times):
        """Return the text with the study's first rated lemma and line in place of LEMMA and KWIC."""
        with (self.folder(times) / "study/gradeup.csv").open() as ratings:
            first_row = [next(ratings), next(ratings)][1]
        lemma, sentence, *_ = first_row.strip('"').split(":")
        return text.replace("LEMMA", lemma).replace("KWIC", sentence.removeprefix("Sent_"))

    def command(self, text, times):
        return [PDEVDB, *shlex.split(self.named(text, times))]

    def run(self, commands, times, state):
        """Return each command's costs. In each run they take turns, on one study that starts in this state."""
        return in_turns(commands, self.folder(times), self.options.runs, lambda: self.reset(times, state))

    def reset(self, times, state):
        folder = self.folder(times)
        saved = folder / f"{state}.duckdb"
        if state != "empty" and not saved.exists():
            earlier, step = STATES[state]
            self.reset(times, earlier)
            measure(self.command(step, times), folder)
            self.save(times, state)
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / STUDY).unlink(missing_ok=True)
        if state != "empty":
            shutil.copy(saved, folder / STUDY)

    def save(self, times, state):
        shutil.copy(self.folder(times) / STUDY, self.folder(times) / f"{state}.duckdb")

    def export(self, times, name, query):
        """Write a query's rows to a file that some job reads."""
        if not (self.folder(times) / name).exists():
            self.reset(times, "analysed")
            measure([PDEVDB, "sql", f"COPY ({query}) TO '{name}'"], self.folder(times))

    def _generate(self, times):
        folder = self.root / f"times{times}"
        options = ["--times", str(times), "--seed", str(self.options.seed)]
        measure([sys.executable, SHARED / "tools/make_study.py", folder / "study", *options], self.root)
        return folder


def ratios(costs, bases):
    return [cost.seconds / base.seconds for cost, base in zip(costs, bases, strict=True)]


def row(job, ours, against, theirs, figures, goal, holds):
    """Print a row with the range of the runs' figures, and in how many runs the goal holds."""
    n_met = sum(map(holds, figures))
    met = {0: "**no**", len(figures): "yes"}.get(n_met, f"in {n_met} of {len(figures)} runs")
    spread = f"{min(figures):.2f} to {max(figures):.2f}"
    print(f"| {job} | {summary(ours)} | {against} | {summary(theirs)} | {spread} | {goal} | {met} |", flush=True)


def peer(bench):
    reference = [os.environ.get("PDEVDB_RSCRIPT", "Rscript"), SHARED / "tools/reference.R", "study", "out"]
    for times, goal in ((1, 2), (100, 4)):
        job = f"`analyze --no-report`, size {times}"
        if not bench.wants(job):
            continue
        theirs, ours = bench.run([reference, bench.command("analyze study --no-report", times)], times, "empty")
        bench.save(times, "analysed")
        least = goal if summary(ours).megabytes <= 1500 else float("inf")
        row(job, ours, "R", theirs, ratios(theirs, ours), f"R takes {goal}x; 1,500 MB", lambda x, n=least: x >= n)


def real(bench):
    job = "`analyze` on wssim2, wsbest and wordnet30"
    if not bench.wants(job):
        return
    arguments = ["analyze", *(SHARED / "data" / name for name in ("wssim2", "wsbest", "wordnet30"))]
    commands = [[PDEVDB, *arguments, "--db", "real/now.duckdb"]]
    if bench.options.release:
        release = bench.options.release.resolve()
        measure([sys.executable, "-m", "compileall", "-q", release / "pdevdb"], bench.root)
        older = ["env", f"PYTHONPATH={release}", sys.executable, "-m", "pdevdb"]
        commands.append([*older, *arguments, "--db", "real/before.duckdb"])

    def reset():
        shutil.rmtree(bench.root / "real", ignore_errors=True)
        (bench.root / "real").mkdir()

    ours, *others = in_turns(commands, bench.root, bench.options.runs, reset)
    if others:
        row(job, ours, "pdevdb 0.2.0", others[0], ratios(ours, others[0]), "at most 0.5", lambda x: x <= 0.5)
    else:
        print(f"| {job} | {summary(ours)} | | | | | |", flush=True)


def editing(bench):
    job = "`edit merge LEMMA 1 2`, size 100"
    if bench.wants(job):
        commands = [bench.command(text, 100) for text in ("edit merge LEMMA 1 2", "show LEMMA")]
        edits, shows = bench.run(commands, 100, "analysed")
        sums = [edit.seconds + show.seconds for edit, show in zip(edits, shows, strict=True)]
        row(job, edits, "then `show`", shows, sums, "under 1.5 s in all", lambda seconds: seconds < 1.5)


def quick(bench):
    for library, goal, jobs in (("typer", 2, ["--help"]), ("duckdb", 3, QUICK)):
        jobs = list(filter(bench.wants, jobs))
        if not jobs:
            continue
        bench.reset(1, "analysed")
        measure([PDEVDB, "analyze"], bench.folder(1))  # It leaves the report current too.
        commands = [[sys.executable, "-c", f"import {library}"], *(bench.command(job, 1) for job in jobs)]
        base, *costs = in_turns(commands, bench.folder(1), bench.options.runs)
        for job, ours in zip(jobs, costs, strict=True):
            against = f"`import {library}`"
            figures = ratios(ours, base)
            row(f"`{job}`, all current", ours, against, base, figures, f"at most {goal}", lambda x, n=goal: x <= n)


def tenfold(bench, job, state, small):
    """Time a command, or a call of the API, at one size and at ten times that."""
    costs = []
    for times in (small, 10 * small):
        _write_inputs(bench, job, times)
        if job.startswith("Study()"):
            command = [sys.executable, "-c", f"from pdevdb import Study; {bench.named(job, times)}"]
        else:
            command = bench.command(job, times)
        costs += bench.run([command], times, state)
    base, ours = costs
    title = f"`{job}`, {state}, size {10 * small}"
    row(title, ours, f"size {small}", base, ratios(ours, base), "at most 11", lambda ratio: ratio <= 11)


def _write_inputs(bench, job, times):
    if "inputs/" in job and not (bench.folder(times) / "inputs").exists():
        measure([sys.executable, HERE / "inputs.py", "study", "inputs"], bench.folder(times))
    if "lines.tsv" in job:
        bench.export(times, "lines.tsv", "SELECT lemma, kwic_id, text FROM kwic")
    if "edits.csv" in job:
        tenth = "FROM diagnosis WHERE n_patterns > 1 QUALIFY row_number() OVER (ORDER BY lemma) % 10 = 0"
        bench.export(times, "edits.csv", f"SELECT 'merge' AS action, lemma, '1 2' AS patterns {tenth}")


def growth(bench):
    for state, jobs in COMMANDS.items():
        for job in filter(bench.wants, jobs):
            usual = 1 if job in AT_A_MODELS_PACE else 10
            tenfold(bench, job, state, bench.options.small or usual)


def readers(bench):
    for job in filter(bench.wants, READERS):
        tenfold(bench, job, "empty", bench.options.small or 1)


def api(bench):
    for state, calls in API_CALLS.items():
        for job in filter(bench.wants, (f"Study().{call}" for call in calls)):
            tenfold(bench, job, state, bench.options.small or 10)


if __name__ == "__main__":
    parts = {part.__name__: [part] for part in (peer, real, editing, quick, growth, readers, api)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--only", default="", metavar="TEXT", help="only the jobs that have this text")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--small", type=int, metavar="TIMES", help="the smaller size, where two are compared")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a checkout of 0.2.0, for `real`")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    parts["headline"] = [peer, real, editing]
    print("| Job | pdevdb | Against | Its cost | Ratio or sum | Goal | Met |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root), options)
        for name in options.parts:
            for part in parts[name]:
                part(bench)
