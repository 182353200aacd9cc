import pytest

from pdevdb.notation import corpus_tokens


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("[[Human Group 1]] wither [NO OBJ] (into [[Stuff = Dry]])", "human_group wither into stuff dry"),
        ("idiom [[Human]] sow {REFLDET wild oats} {that-CLAUSE}", "human sow wild_oats"),
        ("[[Human 1]] attracts [[Human 2]]'s attention, briefly.", "human attracts human attention briefly"),
        ("[[Human]] catch {[[Human 2]]'s evil eye}", "human catch human evil_eye"),
        ("[[Plant]] dries up (usually from lack of water)", "plant dries up usually from lack of water"),
        ("[[Human]] pays [a small sum (of money)] daily", "human pays a small_sum of money daily"),
        ("[[Human]] stride [Adv[Direction]]", "human stride direction"),
        ("[Human] lean [[{on} Surface]^[{against} Building]]", "human lean on against surface building"),
        ("[[Physical Object] breaks in 2 {halves", "physical_object breaks in halves"),
        ("Idioms are café-goers' talk", "idioms are café goers talk"),
        ("", ""),
    ],
)
def test_tokens(text, tokens):
    assert corpus_tokens(text)[0] == tuple(tokens.split())


def test_type_names_leave_out_roles_and_words():
    text = "[[Human = Builders]] builds [[Building]] | {houses} (for [[Human Group 2]]'s use)"
    assert set(corpus_tokens(text)[1]) == {"human", "building", "human_group"}
