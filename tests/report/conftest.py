import csv
import shutil

import pytest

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


@pytest.fixture
def study(demo_file, tmp_path):
    """A copy of the demo under the default name."""
    return shutil.copy(demo_file, tmp_path / "pdev.duckdb")


@pytest.fixture
def visit(open_page):
    """Open a study's report in Chromium."""
    return lambda study, **options: open_page(study.with_name(f"{study.stem}-report.html"), **options)


@pytest.fixture
def table(tmp_path):
    def write(name, header, rows):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return tmp_path / name

    return write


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
