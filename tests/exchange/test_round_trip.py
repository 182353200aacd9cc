"""Any study's export loads back as the same study. The studies are drawn at random, from fixed seeds."""

import random
from itertools import combinations, product

import pytest

from pdevdb.api.exchange import export
from pdevdb.facts import LoadOptions, load
from pdevdb.facts.writer import revising
from pdevdb.output.exports import FORMATS, STUDY_TABLES
from pdevdb.store import Database

pytestmark = pytest.mark.slow

IDS = ["1.10", "1.1", "007", "=SUM(A1)", "'=x", "''", "-1", "+", "@a", "NA", "NULL", "TRUE", "1e3", '"a', "a;b,c"]
IDS += ["<r>x</r>", "_x000D_", "#1", "&amp;", "2020-01-02", "é漢😀", "other", "u", "_", "2#3", "[4]", "5.f", "none"]
TEXTS = [*IDS, "They SOW it", " spaces ", "two\nlines", "a,b\nc,d", "CR\r\nLF", "lone\rCR", "\ttab", "no\xa0break"]
TEXTS += ["e\u0301", "a <coll>b</coll> </s>", '"quoted"', "back\\slash", "\x01", "#ERROR!", "made-up", "lemma", " "]
DEFINITIONS = [None, None, "[[Human]] sow [[Seed]]", "idiom [[Human]] sow {wild oats}"]


def random_study(draw):
    """Return the rows of each table. Any table may be empty, and any value that may be NULL sometimes is."""

    def some(items):
        share = draw.choice([0, 0.5, 1, 1])
        return [item for item in items if draw.random() < share]

    def text():
        return maybe(draw.choice(TEXTS), draw.choice(TEXTS) + draw.choice(TEXTS))

    def kwic(*key):
        line = text()
        return (*key, line, *draw.choice([(None, None), (0, len(line)) if line else (None, None)]), text())

    def pattern(lemma, pattern_id):
        definition = draw.choice(DEFINITIONS) if lemma == "sow" else None
        flag = "idiom" if definition and "idiom" in definition else maybe("phrasal")
        return lemma, pattern_id, definition, text(), maybe(0.5, 0.5, 100 / 3), flag

    def maybe(*values):
        return draw.choice([None, *values])

    lemmas = ["sow", *draw.sample(IDS, 2)]
    kwics, patterns, people = (draw.sample(IDS, size) for size in (9, 6, 2))
    lines = list(product(lemmas, kwics))
    ratings = some(product(lemmas, kwics, patterns, people))
    choices = some(product(lemmas, kwics, people, [*patterns[:2], "unclassified"]))
    pairs = some(product(lemmas, combinations(["1.1", "1.10", "10"], 2), people))
    patterns = sorted({*patterns, "1.1", "1.10", "10"})
    scale = (-3, 3.5) if ratings or draw.random() < 0.5 else (None, None)
    return {
        "study": [(draw.choice(["en", "it"]), *scale, draw.random() < 0.5)],
        "pattern": [pattern(*key) for key in product(lemmas, patterns)],
        "pattern_example": some(product(lemmas, patterns[:1], draw.sample(TEXTS[:-1], 5))),
        "kwic": [kwic(*line) for line in lines],
        "annotator": [(name, draw.random() < 0.5, draw.random() < 0.5, maybe("crowd")) for name in people],
        "rating": [(*key, draw.choice([-3, 0, 0.1 + 0.2, 1e-7, 3.5])) for key in ratings],
        "best_pattern": [(*key, maybe("figurative")) for key in choices],
        "kwic_feature": [(*line, maybe(True, False), maybe("none", "object")) for line in some(lines)],
        "entailment": [(lemma, *pair, name, draw.random()) for lemma, pair, name in pairs],
        "extra_value": [(*line, None, None, None, draw.choice(IDS), draw.choice(TEXTS[:-1])) for line in some(lines)],
        "semantic_type": some([("entity", None)]),
        "label_alias": some([("phys_obj", "physical_object")]),
        "detail.label_meaning": some([("sow", "rest", "unclassified", text())]),
        "adjudication": [(*line, patterns[0], None, text(), text()) for line in some(lines)],
        "detail.kept_apart": some([("sow", "1.1", "10", text())]),
        "detail.pinned_example": some([("sow", patterns[0], kwics[0])]),
    }


def fill(db, tables):
    with revising(db, "sql", "a random study"):
        db.execute("DELETE FROM study")
        for table, rows in tables.items():
            if rows:
                columns = ", ".join(["unnest(?)"] * len(rows[0]))
                db.execute(f"INSERT INTO {table} SELECT {columns}", *map(list, zip(*rows, strict=True)))
    with revising(db, "sql", "a new wording, which keeps the judgments as they were given"):
        db.execute("UPDATE pattern SET implicature = implicature || '!' WHERE lemma = 'sow'")


def open_second_round(db, folder):
    """Tag one KWIC again, so that the judgments of sow become those of an earlier round."""
    (folder / "again.csv").write_text("lemma,kwic_id,annotator,best\nsow,again,Late,10\n")
    load(db, [folder / "again.csv"], LoadOptions(round="2"))
    assert db.value("SELECT round FROM round WHERE lemma = 'sow' AND is_latest") == "2"


def facts(db):
    query = "SELECT COLUMNS(lambda name: name <> 'revision') FROM {} ORDER BY ALL"
    return {name: db.execute(query.format(name)).fetchall() for name in (*STUDY_TABLES, "lemma", "slot")}


def assert_loads_back(db, folder):
    expected = facts(db)
    for format in FORMATS:
        export(db, folder / format, format=format)
        with Database(folder / f"{format}.duckdb", create=True) as copy:
            load(copy, [folder / format], LoadOptions())
            for name, rows in facts(copy).items():
                assert rows == expected[name], f"{name} in {format}"


@pytest.mark.parametrize(("seed", "n_rounds"), [(0, 1), (1, 2), (2, 2)])
def test_a_random_study_loads_back_in_every_format(db, tmp_path, seed, n_rounds):
    fill(db, random_study(random.Random(seed)))
    if n_rounds == 2:
        open_second_round(db, tmp_path)
    assert_loads_back(db, tmp_path)


def test_a_study_of_tags_alone_has_no_scale_and_loads_back(db, tmp_path):
    (tmp_path / "tags.csv").write_text("lemma,pattern,left,node,right\nreap,1,We,reap,rye\nreap,other,I,reap,\n")
    load(db, [tmp_path / "tags.csv"], LoadOptions())
    assert db.value("SELECT scale_min FROM study") is None
    assert_loads_back(db, tmp_path)
