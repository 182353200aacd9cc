"""Advice is the same wherever it stands, and its commands run. The studies are made up."""

import random
import re
import shlex
from pathlib import Path

import pytest

from pdevdb.api import diagnosis, pipeline


def page(answer):
    return " ".join(" ".join(answer.page()).split())


@pytest.mark.slow
def test_show_finds_the_cause_of_a_disagreement_as_the_report_does(db, entries):
    right = random.Random(1).choices("123", k=60)
    guesses = {name: " ".join(random.Random(name).choices("123", k=60)) for name in ("X", "Y", "Z")}
    entries.tag("v", **dict.fromkeys("ABC", " ".join(right)), **guesses)
    entries.tag("w", **dict.fromkeys("ABC", " ".join(right)))
    diagnosis.diagnose(db, "w", min_agreement=0.5)
    before = page(diagnosis.patterns(db, "v"))
    assert "Check the judgments of X, Y and Z. The disagreement is no reason" in before
    pipeline.refresh_all(db)
    assert page(diagnosis.patterns(db, "v")) == before


@pytest.mark.slow
def test_the_lemma_to_try_next_is_the_one_to_change_next(db, entries):
    entries.tag("a", A="1 2 1 2 1 2 1 2", B="1 2 1 2 1 2 1 2")
    entries.tag("b", A="1 2 1 2 3 3 3 3 " * 4, B="2 1 2 1 3 3 3 3 " * 4)
    analysis = pipeline.analyze(db, report=False)
    assert analysis.findings[0].endswith("with no ratings, and 80 best-pattern choices.")
    assert analysis.findings[1].startswith("What to change next, in b:")
    assert next(iter(analysis.next_steps)) == ("show", "b")
    assert "In 2 of 2 lemmas, nobody rated" in str(analysis)

    entries.tag("c", A="1 u u u 2 u", B="1 u u u 2 u")
    assert "Then, in c: Add a pattern" in str(pipeline.analyze(db, report=False))


def test_a_rated_line_that_is_not_this_verb_calls_for_no_pattern(db, entries):
    for lemma in ("nouns", "gaps"):
        entries.rate(lemma, "7777" + "1111" + "11111111", "1111" + "7777" + "11111111", annotators="ABC")
    covered = "1 1 1 1 2 2 2 2 "
    entries.tag("nouns", A=covered + "x " * 8, B=covered + "x " * 8, C=covered + "u " * 8)
    entries.tag("gaps", **dict.fromkeys("ABC", covered + "u u u x x x x x"))
    diagnosis.diagnose(db)
    found = db.execute("SELECT lemma, n_uncovered, uncaptured FROM diagnosis ORDER BY lemma").fetchall()
    assert found == [("gaps", 3, True), ("nouns", 0, False)]  # 3 of 11 is over a fifth, and 3 of 16 is not.


def test_a_pair_lists_its_first_lines_and_how_to_see_all(db, entries):
    entries.rate("v", "7" * 60, "7" * 60)
    first = page(diagnosis.rival_kwics(db, "v", "1", "2"))
    assert first.count(") line ") == 50
    assert "rivals v 1 2 --top 60" in first
    assert page(diagnosis.rival_kwics(db, "v", "1", "2", top=60)).count(") line ") == 60


def test_the_advice_on_a_bare_concordance_runs(run):
    Path("lines.csv").write_text("lemma,kwic_id,text\nsow,1,They SOW wheat.\n")
    printed = run("analyze", "lines.csv", "--no-report", "--db", "my.duckdb").stdout
    commands = {re.search(r"Try next:\n +pdevdb (.*?) +#", printed)[1]}
    for command in ("show", "rivals", "diagnose"):
        commands |= set(re.findall("`pdevdb (.*)`", run(command, "sow", "--db", "my.duckdb").output))
    assert commands == {"lines sow --db my.duckdb"}
    assert "SOW" in run(*shlex.split(*commands)).stdout
