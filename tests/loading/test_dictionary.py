"""Pattern tables, pasted entries, the ontology, aliases and lint."""

import pytest

HEADER = "lemma\tpattern\tdefinition\timplicature\n"
SLOTS = "SELECT pattern_id, slot, label, kind FROM slot_label ORDER BY ALL"


def test_a_pattern_table_fills_slots_and_labels(bench):
    bench.load(
        {
            "p.csv": "Lemma;Pattern;%;Definition;Example\n"
            'dish;1.10;12,5 %;pv [[Human = Cook]] dish {food} [up];"Dish it up."\n'
        }
    )
    assert bench.rows("SELECT pattern_id, percent, flag FROM pattern") == [("1.10", 12.5, "phrasal")]
    assert bench.column("SELECT slot FROM slot ORDER BY position") == ["subject", "object", "particle"]
    assert bench.column("SELECT label FROM slot_label ORDER BY ALL") == ["cook", "food", "human"]
    assert bench.column("SELECT text FROM pattern_example") == ["Dish it up."]


@pytest.mark.slow
def test_bad_notation_is_shown_and_can_be_skipped(bench):
    files = {
        "p.tsv": HEADER
        + "sow\t1\t[[Human]] sow [[Plant]\tx\nsow\t2\t[[Human]] sow {doubt}\ty\nsow\t3\t[[Human]] swo {seed}\tz\n"
    }
    faults = bench.faults(files)
    assert [(fault.line, fault.column) for fault in faults] == [(2, "definition"), (4, "definition")]
    assert ">>>swo" in faults[1].cause
    assert bench.load(files, skip_invalid=True).faults == faults
    assert bench.column("SELECT pattern_id FROM pattern") == ["2"]
    assert bench.faults(files) == faults  # The file does not pass for loaded.


def test_a_replaced_definition_has_its_own_slots_and_flag(bench):
    bench.load({"p.tsv": HEADER + "sow\t1\tidiom [[Human]] sow {oats}\tx\n"})
    bench.load({"fix.tsv": HEADER + "sow\t1\t[[Animal]] sow [NO OBJ]\t\n"}, replace=True)
    assert bench.rows("SELECT implicature, flag FROM pattern") == [("x", None)]
    assert bench.rows(SLOTS) == [("1", "subject", "animal", "type")]


def test_the_language_may_come_later(new_bench):
    files = {"p.tsv": HEADER + "parlare\t1\t[[Umano]] parlare {della guerra}\t\n"}
    early, late = new_bench(), new_bench()
    early.load(files, language="Italian")
    late.load(files)
    late.load(files, language="it")
    assert late.facts() == early.facts()
    assert ("1", "adverbial", "guerra", "lexical") in late.rows(SLOTS)


ONE, TWO = "[[Plant]] wilt [NO OBJ]", "[[Human]] wilt [NO OBJ]"
PASTED = {
    "plain": f"1 7% {ONE}\n[[Plant]] droops\n2 93% {TWO}\n[[Human]] tires\n",
    "from a table": f"nb\t%\tPattern\n1\t7%\t{ONE}\t\n\t\t[[Plant]] droops\n2\t93%\t{TWO}\n\t\t[[Human]] tires\n",
    "typed": f"\ufeffMy notes\r\n\r\n1. (7,0 %) {ONE}\r\n   [[Plant]] droops\r\n\r\n2) 93% {TWO}\r\n   [[Human]] tires",
    "no-break spaces": f"1 7% {ONE}\n[[Plant]] droops\n2 93% {TWO}\n[[Human]] tires\n".replace(" ", "\xa0"),
    "from a page": f"1\nPattern: {ONE} 7%\nImplicature: [[Plant]] droops\n"
    f"2\n93%\nPattern: {TWO}\nImplicature: [[Human]] tires\n",
}


@pytest.mark.parametrize("form", PASTED)
def test_pasted_entries(bench, form):
    bench.load({"wilt.txt": PASTED[form]})
    assert bench.rows("SELECT * EXCLUDE (flag) FROM pattern") == [
        *(("wilt", "1", ONE, "[[Plant]] droops", 7), ("wilt", "2", TWO, "[[Human]] tires", 93))
    ]


def test_entries_under_headwords(bench):
    text = f"# made-up\nwilt\n1 {ONE}\ndroops\n2 {TWO}\n\n"
    text += "give up\n1 [[Human]] give up [[Plan]]\n2 or more people stop\nExample: Give up!\n"
    bench.load({"entries.txt": text})
    assert bench.rows("SELECT lemma, pattern_id, implicature FROM pattern") == [
        *(("wilt", "1", "droops"), ("wilt", "2", None), ("give up", "1", "2 or more people stop"))
    ]
    assert bench.rows("SELECT text, made_up FROM pattern_example, study") == [("Give up!", True)]


@pytest.mark.parametrize("lemma", ["give_up.v", "give_up", "give-v"])
def test_a_headword_may_have_a_suffix(bench, lemma):
    bench.load({"entries.txt": f"{lemma}\n1 [[Human]] give up [[Plan]]\n"})
    assert bench.column("SELECT lemma FROM pattern") == [lemma]


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [
        ("1 60% Plant wilt [NO OBJ]\nPlant droops\n", True),
        ("1\nPattern: Human sow Seed\nImplicature: Human plants Seed\n", True),
        ("1. Human sow Seed\nHuman plants Seed\n", False),
        ("1. Ask Bo about this pattern: sow 2\n", False),
    ],
)
def test_entries_without_brackets_are_refused_but_a_list_in_a_folder_is_prose(bench, text, is_sure):
    folder = bench.write("study/b.csv", "lemma,kwic_id,best\ngo,1,1\n").parent
    fault = bench.fault({"study/sow.txt": f"sow\n\n{text}"})
    assert fault.line == 3 and "no [[ ]]" in fault.cause
    assert bench.check([folder]).faults == [fault] * is_sure


def test_one_pattern_without_brackets_does_not_become_an_implicature(bench):
    fault = bench.fault({"sow.txt": "1 [[Human]] sow [[Seed]]\n2 Human sow doubt\n"})
    assert fault.line == 2 and "no slot in brackets" in fault.cause


def test_a_pattern_that_lost_its_number_is_not_swallowed(bench):
    faults = bench.faults({"x.txt": f"1 {ONE}\n[[Plant]] droops\n{TWO}\n3\n"}, lemma="wilt")
    assert [fault.line for fault in faults] == [3, 4]


@pytest.mark.parametrize(
    "files",
    [
        {"o.json": '[{"term": "Entity", "sub": [{"term": "Human Group", "sub": []}, {"term": "Animal"}]}]'},
        {"o.csv": "Type,Parent\nHuman Group,Entity\n[[Animal]],entity\n"},
    ],
)
def test_the_ontology(bench, files):
    bench.load(files)
    assert bench.rows("FROM semantic_type ORDER BY ALL") == [
        ("animal", "entity"),
        ("entity", None),
        ("human_group", "entity"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("o.csv", "type,parent\nA,B\nB,A\n", 2, "leads back to itself"),
        ("o.csv", "type,parent\nA,B\nA,C\n", 3, "'c' here, but 'b' on line 2"),
        ("o.json", '[\n{"term": "A",}]', 2, "not JSON"),
        ("o.json", '[{"term": "A", "children": [{"term": "B"}]}]', None, "under 'children'"),
        ("o.json", "[" * 100_000, None, "nested"),
    ],
    ids=["circle", "two parents", "syntax", "other key", "depth"],
)
def test_faults_in_an_ontology(bench, name, text, line, words):
    fault = bench.faults({name: text})[0]
    assert fault.line == line and words in fault.cause


UNTIDY = HEADER + "".join(
    f"hit\t{n}\t[[Human]] hit [[{kind}]]\tsame\n"
    for n, kind in enumerate(["Physical Object", "phys obj", "physical object 2", "Gadget"], 1)
)


def test_aliases_apply_to_patterns_loaded_before_or_after(new_bench):
    early, late = new_bench(), new_bench()
    aliases = early.write("aliases.txt", "Gadget,phys obj\nphys obj,Physical Object\n")
    early.load([], aliases=aliases)
    early.load({"p.tsv": UNTIDY})
    late.load({"p.tsv": UNTIDY})
    late.load({"p.tsv": UNTIDY}, aliases=aliases)
    assert late.facts() == early.facts()
    assert late.column("SELECT DISTINCT label FROM slot_label WHERE slot = 'object'") == ["physical_object"]


def test_lint(bench):
    ratings = (
        "lemma,kwic_id,pattern,annotator,score\n" + "".join(f"hit,1,{n},A,1\n" for n in (1, 2, 3, 9)) + "hit,1,1,B,1\n"
    )
    files = {"p.tsv": UNTIDY, "o.csv": "type,parent\nHuman,Physical Object\n", "r.csv": ratings}
    outcome = bench.check(files, scale="1-5")
    assert not outcome.refusal
    assert [warning.cause for warning in outcome.warnings] == [
        "the dictionary lacks the judged pattern 9 of hit",
        "the rating grid of hit has gaps: B is missing 3 of 4 ratings, such as KWIC 1, pattern 2",
        "the rating grid of hit has gaps: nobody rated pattern 4",
        "patterns 1, 3 of hit are identical",
        "the type 'phys_obj' (1 pattern, such as hit 2) is a near-duplicate of 'physical_object' (2 patterns)",
        "the type 'gadget' (1 pattern, such as hit 4) is unknown to the ontology",
        "the type 'phys_obj' (1 pattern, such as hit 2) is unknown to the ontology; "
        "the nearest there is 'physical_object'",
    ]
    assert bench.load(files, scale="1-5").warnings == outcome.warnings[:1]
    assert bench.check().warnings == outcome.warnings


@pytest.mark.parametrize(("shares", "percents"), [((0.07, 0.93), [7, 93]), ((0.5, 1), [0.5, 1])])
def test_percentages_that_a_spreadsheet_stored_as_fractions(bench, shares, percents):
    bench.load({"p.csv": "lemma,pattern,implicature,percent\ngo,1,a,{}\ngo,2,b,{}\n".format(*shares)})
    assert bench.column("SELECT percent FROM pattern") == percents


@pytest.mark.parametrize(
    ("heading", "verb", "lemma"),
    [
        *(("carry", "carries", "carry"), ("guidare", "guida", "guidare"), ("wilt (verb)", "wilt", "wilt")),
        *(("wilt, v.", "wilt", "wilt"), ("Patterns", "sows", "sow")),
    ],
)
def test_the_first_headword_is_not_taken_for_a_title(bench, heading, verb, lemma):
    bench.load({"sow.txt": f"{heading}\n1 [[Human]] {verb} [[Plant]]\n"}, language="it" if verb == "guida" else "en")
    assert bench.column("SELECT lemma FROM pattern") == [lemma]


def test_an_inflected_verb_of_another_language_points_to_the_option(bench):
    assert "--language" in bench.fault({"it.tsv": f"{HEADER}guidare\t1\t[[Umano]] guida [[Veicolo]]\t\n"}).remedy


def test_definitions_under_unknown_headings_are_taken_for_a_dictionary(bench):
    fault = bench.fault({"p.csv": "Headword;No.;Pattern;Meaning\nsow;1;[[Human]] sow [[Seed]];plants it\n"})
    assert "the kind patterns needs a column definition" in fault.cause
