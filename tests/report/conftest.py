import csv
import shutil
import subprocess
from functools import partial
from xml.etree import ElementTree

import pytest

from pdevdb import Study
from pdevdb.api.pipeline import analyze
from pdevdb.store import Database

MARKUP = '<img src=x onerror="window.hit=1"></script><q>&amp;</q>'


@pytest.fixture(scope="session")
def wssim(shared, tmp_path_factory):
    """Real ratings and best senses, with their report beside them."""
    path = tmp_path_factory.mktemp("wssim") / "wssim.duckdb"
    with Database(path, create=True) as db:
        analyze(db, [shared / "data/wssim2", shared / "data/wsbest"])
    return path


def write_table(folder, name, header, rows):
    with (folder / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])
    return folder / name


def rated(lemma, n_kwics, n_patterns, annotators, score):
    """Return the ratings that `score` gives for a KWIC, a pattern and an annotator, where it gives one."""
    return [
        (lemma, kwic, pattern, who, score(kwic, pattern, who), f"They {lemma.upper()} to no{kwic}.")
        for kwic in range(n_kwics)
        for pattern in range(1, n_patterns + 1)
        for who in annotators
        if score(kwic, pattern, who)
    ]


def in_turns(kwic, pattern, who):
    """Two patterns take turns to fit, but Rob always says 4."""
    return 4 if who == "Rob" else 7 if kwic % 2 == pattern % 2 else 1


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """A study with its report, in which each lemma is one case."""
    folder = tmp_path_factory.mktemp("cases")
    ratings = [
        *rated("long", 50, 12, "AB", lambda kwic, pattern, who: 1 + (kwic * pattern + (who == "B")) % 7),
        *rated("wide", 3, 83, "AB", in_turns),
        *rated("gaps", 12, 2, "AB", lambda kwic, pattern, _: 7 if kwic % 2 == pattern % 2 else None),
        *rated("flag", 40, 2, ["Ann", "Bob", "Eve", "Rob"], in_turns),
        *rated("crowd", 12, 2, [f"w{n:03}" for n in range(40)], in_turns),
    ]
    unnamed = [(*row[:3], *row[4:]) for row in rated("nameless", 12, 2, "AB", in_turns)]
    lines = [("1", f"Line {n}: they", "home") for n in range(9)]
    lines += [("2", f"Line {n}: they", "a shop") for n in range(9, 12)]
    lines += [("2", "Line 0: they", "home")]
    tags = [("run", number, tag, left, "ran", right) for number, (tag, left, right) in enumerate(lines)]
    study = Study(folder / "cases.duckdb")
    study.load(
        write_table(folder, "ratings.csv", "lemma kwic_id pattern annotator score text", ratings),
        write_table(folder, "unnamed.csv", "lemma kwic_id pattern score text", unnamed),
        write_table(folder, "tags.csv", "lemma kwic_id pattern left node right", tags),
        scale="1-7",
    )
    study.train(model="lexical")
    study.report()
    return study.path


@pytest.fixture
def check_printed(tmp_path):
    """Return a function that checks a PDF of the page of `long`, which has 50 KWICs."""
    if not shutil.which("pdftohtml"):
        pytest.skip("needs Poppler's pdftohtml")

    def check(pdf):
        (tmp_path / "long.pdf").write_bytes(pdf)
        command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "1", tmp_path / "long.pdf"]
        printed = ElementTree.fromstring(subprocess.check_output(command))
        sheets = [" ".join("".join(sheet.itertext()).split()) for sheet in printed.iter("page")]
        assert "What to do" in sheets[0]
        assert "to no" in sheets[0]  # The heatmap starts on the first page.
        assert all(len(sheet.split()) > 20 for sheet in sheets[:-1])
        assert min(int(font.get("size")) for font in printed.iter("fontspec")) >= 8
        for folded in ("Raw agreement", "When (UTC)"):
            assert folded in "".join(sheets)

    return check


@pytest.fixture
def study(demo_file, tmp_path):
    """A copy of the demo under the default name."""
    return shutil.copy(demo_file, tmp_path / "pdev.duckdb")


@pytest.fixture
def visit(open_page):
    """Open a study's report in Chromium, at its start or at a lemma's page."""

    def open_report(study, lemma=None, **options):
        return open_page(study.with_name(f"{study.stem}-report.html"), f"#lemma-{lemma}" if lemma else "", **options)

    return open_report


@pytest.fixture
def table(tmp_path):
    return partial(write_table, tmp_path)


@pytest.fixture
def markup_study(run, table):
    """A study with markup in every name and text, and with names that mean something to JavaScript."""
    lemma, patterns = f"go{MARKUP}", ["__proto__", f"2{MARKUP}"]
    rows = [
        (
            name,
            f"{n}{MARKUP}",
            pattern,
            annotator,
            7 - (n % 2) * (annotator == MARKUP),
            f"They {MARKUP} go\x07 \\b {n} '.",
        )
        for name in (lemma, "constructor")
        for n in range(6)
        for pattern in patterns
        for annotator in ("constructor", MARKUP)
    ]
    ratings = table("ratings.csv", "lemma kwic_id pattern annotator score text", rows)
    entries = [(lemma, pattern, "", f"{MARKUP} {n}") for n, pattern in enumerate(patterns)]
    run("analyze", ratings, table("patterns.csv", "lemma pattern definition implicature", entries), "--scale", "1-7")
    return MARKUP
