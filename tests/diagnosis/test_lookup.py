import pytest

from pdevdb.common.errors import PdevdbError
from pdevdb.store.lookup import find_lemma, find_patterns


@pytest.fixture(autouse=True)
def names(db):
    lemmas = ["suffer.v", "lead.n", "lead.v", "account.n", "account.v", "give_up.v", "říct", "hire", "Pole", "pole"]
    with db.writing():
        db.insert("lemma", {"lemma": lemmas})
        db.insert("kwic", {"lemma": ["account.n"], "kwic_id": ["1"]})
        db.insert("pattern", {"lemma": ["hire"] * 4, "pattern_id": ["10", "2", "1.10", "hire%2:41:00::"]})


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        (" Suffer", "suffer.v"),
        ("LEAD.N", "lead.n"),
        ("account", "account.n"),
        ("give up", "give_up.v"),
        ("R\N{COMBINING CARON}íct", "říct"),
        ("hire.v", "hire"),
        ("Pole", "Pole"),
    ],
)
def test_a_lemma_as_people_type_it(db, typed, lemma):
    assert find_lemma(db, typed) == lemma


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lead", "lead.n or lead.v"),
        ("sufer", "mean suffer.v"),
        ("rict", "mean říct"),
        ("'; --", "no lemma"),
        ("", "no lemma"),
    ],
)
def test_an_unknown_lemma(db, typed, message):
    with pytest.raises(PdevdbError, match=message):
        find_lemma(db, typed)


def test_patterns(db):
    assert find_patterns(db, "hire", ["2:41:00", "10", "2"]) == ["2", "10", "hire%2:41:00::"]
    with pytest.raises(PdevdbError, match=r"no pattern '1\.1'\. It has 1\.10, 2, 10"):
        find_patterns(db, "hire", ["1.1", "2"])
    with pytest.raises(PdevdbError, match="only one pattern"):
        find_patterns(db, "hire", ["2", "2"])
