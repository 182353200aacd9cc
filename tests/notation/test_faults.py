"""A line that cannot be read is refused at the right place, and no text crashes the parser."""

import random

import pytest

from pdevdb.notation import MAX_DEPTH, MAX_LENGTH, NotationError, corpus_tokens, parse_definition


@pytest.mark.parametrize(
    ("marked", "cause"),
    [  # The fault is at the character after the star.
        ("[[Human*] lend [[Money]]", "unbalanced"),
        ("[Human]*] lend [[Money]]", "unbalanced"),
        ("[[Human]] lend [*[Money", "never closed"),
        ("[[Human]] lend *(to [[Human]]", "never closed"),
        ("[[Human]] lend {money*]", "closed by ']'"),
        ("[[Human]] lend [[Money*] to [Human]]", "unbalanced"),
        ("[[Human]] lend *{ }", "empty"),
        ("[[Human]] *lned [[Money]]", "'lned' is not the verb"),
        ("[[Human]] *lends_ [[Money]]", "is not the verb"),
        ("[[Human]] *lendd [[Money]]", "is not the verb"),
        ("[[Human]] *borrow [[Money]]", "not in the definition"),
        ("{man *lend money}", "inside brackets"),
        ("*Human lend Money", "no slot"),
        ("*", "no slot"),
        ("*1 7% [[Human]] lend [[Money]]", "before the subject"),
        ("*idoim [[Human]] lend {a hand}", "before the subject"),
        ("[[Human]] lend " + "(" * MAX_DEPTH + "*(x" + ")" * (MAX_DEPTH + 1), "nested"),
        ("[[Human]] lend ".ljust(MAX_LENGTH, "x") + "*x", "limit"),
    ],
    ids=lambda value: value[:40],
)
def test_fault_is_shown_in_place(marked, cause):
    with pytest.raises(NotationError) as raised:
        parse_definition(marked.replace("*", ""), "lend", "en")
    assert raised.value.position == marked.index("*")
    assert cause in raised.value.cause
    assert raised.value.remedy


@pytest.mark.parametrize(("language", "lemma", "typed"), [("it", "mangiare", "mangai"), ("en", "answer", "answe")])
def test_a_misspelling_is_not_taken_for_an_inflection(language, lemma, typed):
    with pytest.raises(NotationError, match="not the verb"):
        parse_definition(f"[[Human]] {typed} [[Food]]", lemma, language)


def test_the_deepest_allowed_nesting_is_read():
    text = "[[Human]] lend " + "(" * (MAX_DEPTH - 2) + "[[Money]]" + ")" * (MAX_DEPTH - 2)
    assert parse_definition(text, "lend").slots[1].labels == (("money", "type"),)


PIECES = [
    *["Human", "human 1", "|", "^", "=", "/", "'s", "up", "to", "of", "the", "and", "not", "é", "-", ".", "7"],
    *["REFLDET", "NO OBJ", "Adv", "that-CLAUSE", "to/INF", "V", "ADJ", "pv"],
]


def random_sequence(rng, depth):
    pieces = []
    for _ in range(rng.randint(1, 4)):
        if depth and rng.random() < 0.5:
            opener, closer = rng.choice([("[[", "]]"), "[]", "{}", "()"])
            pieces.append(opener + random_sequence(rng, depth - 1) + closer)
        else:
            pieces.append(rng.choice([*PIECES, ",", "\x00", "\ud800", "\n", *rng.choice(["[]{}()", *[""] * 9])]))
    return rng.choice(["", " ", " "]).join(pieces)


@pytest.mark.slow
def test_fuzz_ends_in_a_reading_or_a_notation_error():
    rng, read = random.Random(1), 0
    for _ in range(4000):
        text = f"{random_sequence(rng, 2)} lend {random_sequence(rng, 3)}"
        tokens, types = corpus_tokens(text)
        assert all(token and " " not in token for token in tokens)
        assert set(types) <= set(tokens), text
        try:
            definition = parse_definition(text, "lend", rng.choice([None, "en", "nl", "xx"]))
        except NotationError as error:
            assert 0 <= error.position < len(text)
        else:
            read += 1
            assert all(slot.labels for slot in definition.slots if slot.name in ("subject", "object")), text
    assert read > 1000


@pytest.mark.parametrize(
    "unit", ["[", "[a]", "[[a]]'s ", "a ", "to ", "{a|", "(the) ", "{a|the} ", "not ", "[a][", " "]
)
def test_repetition_up_to_the_length_limit_ends(unit):
    run = unit * (MAX_LENGTH // 2 // len(unit) - 20)
    try:
        assert parse_definition(f"[[Human]] {run} lend {run} {{x}}", "lend").slots[0].name == "subject"
    except NotationError as error:
        assert "bracket" in error.cause
    assert corpus_tokens(run * 20 + " end")[0][-1] == "end"
