"""The expected forms follow from English and Italian grammar, or stand in WordNet's list of exceptions."""

import pytest

from pdevdb.text.forms import Finder, forms_of, is_form
from pdevdb.text.sentences import sentences


@pytest.mark.parametrize(
    ("lemma", "forms", "others"),
    [
        ("serve.v", "serve serves served serving", "server"),
        ("draw", "draws drew drawn drawing", "drawer"),
        ("hop", "hops hopped hopping", "hoped hoping hopes"),
        ("hope", "hoped hoping", "hopped hopping"),
        ("sing", "sang sung singing", "singed"),
        ("singe", "singed singeing", "singing"),
        ("travel", "traveled travelled traveling travelling", ""),
        ("organise", "organizes organised organizing", ""),
        ("honor", "honoured honoring", ""),
        ("fulfil", "fulfill fulfils fulfilled", ""),
        ("panic", "panics panicked panicking", ""),
        ("die", "dies died dying", "dyeing dyed"),
        ("carry", "carries carried carrying", ""),
        ("undergo", "undergoes underwent undergone", ""),
        ("be", "am is are was were been being", "bed bing"),
        ("found", "founded founding", "find"),
        ("give_up_vb", "gave given", "up"),
    ],
)
def test_english_forms(lemma, forms, others):
    assert set(forms.split()) <= forms_of(lemma, "en")
    assert not set(others.split()) & forms_of(lemma, "en")


def test_other_languages_take_their_word_list():
    assert {"parlo", "parlava", "parlato"} <= forms_of("parlare", "it")
    assert is_form("PARLAVA", "parlare", "it")
    assert forms_of("ibili", "eu") == {"ibili"}


@pytest.mark.parametrize(
    ("lemma", "text", "targets"),
    [
        ("give up", "She Gave up, and he is giving the whole idea up.", ["Gave up", "giving"]),
        ("give up", "They gave upon request. He gave it, and went up. We give and go up.", []),
        ("put_up_with.v", "She puts up with it and puts up a tent.", ["puts up with"]),
        ("make up one's mind", "He made up his mind.", ["made up his mind"]),
        ("win", "She won't say who won the winter cup.", ["won"]),
    ],
)
def test_uses_in_text(lemma, text, targets):
    assert [text[start:end] for start, end in Finder(lemma, "en").spans(text)] == targets


def test_sentences():
    parts = ['Mr. J. Lee said "Go."', "We went, e.g. Ann and I.", "Why?"]
    assert sentences(" ".join(parts)) == parts


def test_wordnets_irregular_forms_are_known(shared):
    rows = [line.split() for line in (shared / "data/wordnet30/verb.exc").read_text().splitlines()]
    verbs = {line.split()[0] for line in (shared / "data/wordnet30/index.verb").read_text().splitlines()}
    pairs = [(form, verb) for form, verb, *_ in rows if verb in verbs and form.isalpha() and verb.isalpha()]
    missed = [(form, verb) for form, verb in pairs if not is_form(form, verb, "en")]
    assert len(missed) < 0.03 * len(pairs), missed
