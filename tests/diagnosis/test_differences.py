import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdevdb.analysis.diagnosis import mark_differences


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("[[Human]] approve [[Plan | Rule]]", "[[Human]] approve [[Document]]", (["Plan", "Rule"], ["Document"])),
        ("[[Human | Institution]] act", "[[institution|human 1]] act", ([], [])),
        ("[[Human Group]] act", "[[Human]] act", (["Human Group"], ["Human"])),
        ("[[Human]] sow [[Plant]] | {seed}", "[[Human]] sow {seed | wild oats}", (["Plant"], ["wild oats"])),
        ("[[Human]] lean (on [[Wall]])", "[[Human]] lean on [[Wall]]", (["(", ")"], [])),
        ("cause to go off", "cause to fly away, fast", (["go off"], ["fly away", "fast"])),
        ("cause to go off", None, ([], [])),
    ],
)
def test_what_is_marked(a, b, expected):
    assert tuple([text for text, differs in side if differs] for side in mark_differences(a, b)) == expected


@given(*[st.text("ab1 []{}()|^=,'-\n", max_size=30)] * 2)
def test_the_pieces_give_the_text_back(a, b):
    assert ["".join(text for text, _ in side) for side in mark_differences(a, b)] == [a, b]
    assert not any(differs for side in mark_differences(a, a) for _, differs in side)
