import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pdevdb.common.lemmas import headword, lemma_key


@pytest.mark.parametrize(
    ("lemma", "word", "key", "is_verb"),
    [
        ("Call", "Call", "call", True),
        ("CALL.V", "CALL", "call", True),
        ("call-v", "call", "call", True),
        ("circle_vb", "circle", "circle", True),
        ("give_up.v", "give up", "give up", True),
        ("x-ray", "x-ray", "x-ray", True),
        ("shade.n", "shade", "shade.n", False),
        ("shade-n", "shade", "shade-n", False),
        ("attack_nn", "attack", "attack nn", False),
        (".n", ".n", ".n", True),
    ],
)
def test_a_lemmas_word_and_part_of_speech(db, lemma, word, key, is_verb):
    assert (headword(lemma), lemma_key(lemma)) == (word, key)
    assert db.sql("SELECT headword($1), is_verb($1)", lemma).fetchall() == [(word, is_verb)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.from_regex(r"[a-z_.]{0,3}[._-]?([a-zNV]|vb|nn|noun|adj|ADV|verb)", fullmatch=True))
def test_python_and_sql_agree(db, lemma):
    is_verb = lemma_key(lemma) == headword(lemma).lower()
    assert db.sql("SELECT headword($1), is_verb($1)", lemma).fetchall() == [(headword(lemma), is_verb)]
