"""Any definition that is written reads back as itself, and its labels are tokens of the corpus."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdevdb.notation import Definition, Label, Slot, corpus_tokens, parse_definition, write_definition

pytestmark = pytest.mark.slow

names = st.lists(st.text("bkzéč", min_size=2, max_size=5), min_size=1, max_size=3).map("_".join)


def alternatives(*words):
    return st.lists(st.sampled_from(words), min_size=1, max_size=3, unique=True).map(" | ".join)


@st.composite
def labels(draw):
    types = draw(st.lists(names, max_size=3, unique=True))
    roles = draw(st.lists(names, max_size=2, unique=True)) if types else []
    words = draw(st.lists(names, min_size=0 if types else 1, max_size=3, unique=True))
    kinds = {"type": types, "role": roles, "lexical": words}
    return tuple(Label(name, kind) for kind, members in kinds.items() for name in members)


@st.composite
def nominal(draw, name, markers=None):
    determiner = draw(st.none() | alternatives("the", "his", "(a)", "REFLDET", "[[Human 2]]'s"))
    return Slot(name, draw(labels()), draw(st.booleans()), None if markers is None else draw(markers), determiner)


@st.composite
def marked(draw, name, *markers):
    return Slot(name, (), draw(st.booleans()), draw(alternatives(*markers)))


others = st.one_of(
    nominal("adverbial", alternatives("to", "on", "out of", "up")),
    marked("clause", "that", "wh", "to inf", "ing", "quote", "from ing", "wh to inf"),
    marked("complement", "adj", "n", "as adj"),
    marked("particle", "up", "away", "on"),
    st.just(Slot("adverbial", (Label("manner", "role"),), marker="manner")),
)


@st.composite
def definitions(draw):
    objects = draw(st.sampled_from([[], ["object"], ["indirect_object", "object"]]))
    slots = [draw(nominal(name)) for name in objects]
    for slot in draw(st.lists(others, max_size=3)):
        slots.insert(draw(st.integers(0, len(slots))), slot)
    return Definition(
        (draw(nominal("subject")), *slots),
        draw(st.sampled_from(["lend", "will not lend", "lends"])),
        draw(st.sampled_from([None, "phrasal", "idiom"])),
        not objects and draw(st.booleans()),
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(definitions())
def test_round_trip(definition):
    text = write_definition(definition)
    read = parse_definition(text, "lend")
    assert read._replace(slots=tuple(slot._replace(text="") for slot in read.slots)) == definition
    semlabels = [label for slot in definition.slots for label in slot.labels]
    tokens, types = corpus_tokens(text)
    assert {label for label, _ in semlabels} <= set(tokens)
    assert {label for label, kind in semlabels if kind == "type"} <= set(types)
