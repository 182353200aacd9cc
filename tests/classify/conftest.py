import json
import random

import pytest

SUBJECTS = ["She", "The captain", "They", "Nobody", "The owner", "He"]
ENDINGS = ["yesterday .", "at once .", "again .", "without warning ."]
OBJECTS = {"1": ["the gun", "a rifle", "the cannon"], "2": ["the clerk", "a manager"], "10": ["the clay pots"]}


@pytest.fixture
def concordance(tmp_path):
    """Write rows of lemma, pattern, left, node and right as a file."""

    def write(rows, name="tagged.tsv", header=("lemma", "pattern", "left", "node", "right")):
        path = tmp_path / name
        path.write_text("".join("\t".join(row) + "\n" for row in (header, *rows) if row), encoding="utf-8")
        return path

    return write


@pytest.fixture
def fire_rows():
    """Made-up lines whose object gives the pattern away: 72, 48 and 24 of them."""
    rows = [
        ("fire", pattern, subject, "fired", f"{thing} {ending}")
        for pattern, things in OBJECTS.items()
        for thing in things
        for subject in SUBJECTS
        for ending in ENDINGS
    ]
    random.Random(1).shuffle(rows)
    return rows


@pytest.fixture
def fire(run, concordance, fire_rows):
    """Those lines, loaded into the default study."""
    run("load", concordance(fire_rows))


@pytest.fixture
def rows_of(run):
    return lambda *arguments: json.loads(run(*arguments, "--format", "json").stdout)


@pytest.fixture
def tag_lines(db):
    """Put (lemma, pattern, text) straight into the open study; the target is the second word."""

    def put(rows):
        with db.writing():
            for number, (lemma, pattern, text) in enumerate(rows, 1):
                first, target = text.split()[:2]
                span = len(first) + 1, len(first) + 1 + len(target)
                db.execute("INSERT INTO kwic VALUES (?, ?, ?, ?, ?, NULL)", lemma, number, text, *span)
                db.execute("INSERT INTO best_pattern VALUES (?, ?, 'tagger', ?, NULL)", lemma, number, pattern)

    return put
