"""What is saved, and what is refused, when the study changes under a page."""

import pytest

from pdevdb import PdevdbError
from pdevdb.api.tagging import Pattern, PatternChange, Tag, TagChange

pytestmark = pytest.mark.slow


def shown(desk):
    """Return a maker of changes, as from a page that shows the study as it now is."""
    state = desk.state()
    patterns = {pattern["pattern_id"]: Pattern(**pattern) for pattern in state["patterns"]}

    def change(step, kwic_id, before, after, *, is_undo=False):
        old = [Tag(before)] if before else []
        new = [(patterns[after], None)] if after else []
        return TagChange(step, state["revision"], kwic_id, old, new, is_undo)

    return change


def refused(desk, tab, *changes):
    return [each["kwic_id"] for each in desk.save_tags(tab, changes)["refused"]]


def test_a_tag_follows_its_wording_or_is_refused(study, stored):
    desk = study.tagging("draw")
    change = shown(desk)
    study.edit.renumber("draw", {"1": "2", "2": "1", "11": "12", "12": "11"})
    study.edit.reword("draw", "3", implicature="something else")
    study.edit.merge("draw", "4", "5")
    typed = {"k1": "1", "k3": "3", "k4": "4", "k5": "5", "k6": "6", "k11": "11", "gone": "6"}
    changes = [change(step, kwic_id, None, tag) for step, (kwic_id, tag) in enumerate(typed.items(), 1)]
    assert refused(desk, "a", *changes) == ["k3", "k4", "k5", "k11", "gone"]
    assert refused(desk, "a", shown(desk)(8, "k11", None, "11")) == []
    assert stored(study) == {"k1": "2", "k6": "6", "k11": "11"}

    stale = PatternChange(9, 0, Pattern("3", None, "meaning 3"), Pattern("3", None, "mine"))
    assert "Pattern 3 was changed" in desk.save_pattern("a", stale)["fault"]


def test_changes_that_are_sent_twice_are_made_once(study, stored):
    desk = study.tagging("draw")
    change = shown(desk)
    batch = [change(1, "k1", None, "1"), change(2, "k1", "1", "2"), change(3, "k2", None, "1")]
    assert refused(desk, "a", *batch) == []
    desk.tag({"k2": None})
    assert refused(desk, "a", *batch, change(4, "k1", "2", "1", is_undo=True)) == ["k2"]
    assert stored(study) == {"k1": "1"}
    added = PatternChange(5, 0, None, Pattern("13", None, "new"))
    assert [desk.save_pattern("a", added)["fault"] for _ in range(2)] == [None, None]


def test_undo_takes_back_only_this_tabs_change(study, stored):
    desk = study.tagging("draw")
    change = shown(desk)
    refused(desk, "a", *(change(step, f"k{step}", None, "1") for step in (1, 2, 3)))
    study.tagging("draw", annotator="Bo", hide_suggestions=True).tag({"k3": "1"})
    refused(desk, "b", change(1, "k1", "1", "2"), change(2, "k2", "1", "2"), change(3, "k4", None, "1"))
    refused(desk, "b", change(4, "k2", "2", "1"))  # The tag is the same again, but now it is b's.
    assert refused(desk, "a", change(4, "k4", None, "1"), change(5, "k1", "1", "3")) == ["k1"]
    undoing = [change(5 + number, f"k{number}", "1", None, is_undo=True) for number in (1, 2, 3, 4)]
    assert refused(desk, "a", *undoing) == ["k1", "k2", "k4"]
    assert stored(study) == {"k1": "2", "k2": "1", "k4": "1"}
    assert stored(study, "Bo") == {"k3": "1"}


def test_suggestions_follow_the_tags_and_are_never_stored(study, stored):
    desk = study.tagging("draw")
    assert desk.suggest({}).guesses == {}
    tags = {f"k{27 * who + line}": tag for who in range(8) for line, tag in ((who % 3, "1"), (24 + who % 3, "4"))}
    guesses = desk.suggest(tags).guesses
    assert (guesses["k243"].pattern_id, guesses["k269"].pattern_id) == ("1", "4")  # a picture, and money
    assert stored(study) == {}


def test_tags_from_python_and_the_annotators_name(study, stored):
    study.tagging("draw", annotator="Ann").tag({"k1": "2.f", "k2": "u"})
    desk = study.tagging("draw", annotator=" ann ", hide_suggestions=True)
    for bad, cause in ((2, "not text"), ("2?", "no tag"), ("99", "no pattern")):
        with pytest.raises(PdevdbError, match=cause):
            desk.tag({"k3": bad})
    desk.tag({"k2": None})
    assert stored(study, "Ann") == {"k1": "2.f"}
    study.assign("model", "Ann")
    for name, cause in (("Ann", "no one person"), (" ", "cannot be"), (None, "name of their own")):
        with pytest.raises(PdevdbError, match=cause):
            study.tagging("draw", annotator=name, hide_suggestions=True)
