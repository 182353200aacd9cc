"""Each form of the notation, against its reading."""

import pytest

from pdevdb.notation import normalise_label, parse_definition, write_definition

KINDS = {"type": "{}", "role": "={}", "lexical": '"{}"'}


def reading(definition):
    """One string a slot: name, ? if optional, <marker>, (determiner), then types, =roles and "lexical items"."""
    return [
        " ".join(
            [
                slot.name + "?" * slot.optional,
                *([f"<{slot.marker}>"] if slot.marker else []),
                *([f"({slot.determiner})"] if slot.determiner else []),
                *(KINDS[kind].format(label) for label, kind in slot.labels),
            ]
        )
        for slot in definition.slots
    ]


HUMAN = "subject human"
# fmt: off
FORMS = [
    ("lend", "[[Human 1 | Institution]] lend [[Human 2]] [[Money]]",
     ["subject human institution", "indirect_object human", "object money"]),
    ("wither", "[[Plant]] wither [NO OBJ] (into [[Stuff = Dry]])", ["subject plant", "adverbial? <into> stuff =dry"]),
    ("wither", "[[Plant]] wither [NOOBJ]", ["subject plant"]),
    ("sow", "[[Human]] sow [[Plant]] | {seed | wild oats}", [HUMAN, 'object plant "seed" "wild_oats"']),
    ("mend", "[[Human]] mend {his | her} {ways}", [HUMAN, 'object (his | her) "ways"']),
    ("mend", "[[Human]] mend {REFLDET ways}", [HUMAN, 'object (REFLDET) "ways"']),
    ("mend", "[[Human]] mend {(the) fence}", [HUMAN, 'object ((the)) "fence"']),
    ("stride", "[[Human]] stride [NO OBJ] [Adv[Direction]]", [HUMAN, "adverbial <direction> =direction"]),
    ("stride", "[[human]] stride [no obj] [adv [direction]]", [HUMAN, "adverbial <direction> =direction"]),
    ("claim", "[[Human]] claim {that-CLAUSE}", [HUMAN, "clause <that>"]),
    ("claim", "[[Human]] claim [THAT-CL]", [HUMAN, "clause <that>"]),
    ("claim", "[[Human]] claim {to/INF [V]}", [HUMAN, "clause <to inf>"]),
    ("claim", "[[Human]] claim [QUOTE]", [HUMAN, "clause <quote>"]),
    ("catch", "[[Human 1]] catch {[[Human 2]]'s eye}", [HUMAN, 'object ([[Human 2]]\'s) "eye"']),
    ("dish", "phrasal [[human = cook | host]] dish [[food]] [up]",
     ["subject human =cook =host", "object food", "particle <up>"]),
    ("drift", "[[human]] drift [away, from [[location]]]", [HUMAN, "particle <away>", "adverbial <from> location"]),
    ("drift", "[[human]] drift [on | upon [[phys obj]]]", [HUMAN, "adverbial <on | upon> phys_obj"]),
    ("pelt", "[rain | snow] pelt [down]", ['subject "rain" "snow"', "particle <down>"]),
    ("drop", "idiom {penny} drop", ['subject "penny"']),
    ("lean", "[Human] lean [[{on} Surface]^[{against} Building]]",
     [HUMAN, "adverbial <on | against> surface building"]),
    ("mince", "idiom [[human]] will not mince {words}", [HUMAN, 'object "words"']),
    # The same things, typed in other ways.
    ("lend", "[[Human1|Institution]]lend\u00a0[[ Human_2 ]]  [[Money]].",
     ["subject human institution", "indirect_object human", "object money"]),
    ("lend", "[[Human]^[Institution]] lend [Money ^ Asset]", ["subject human institution", "object money asset"]),
    ("lend", "[[Human]] lend money to [[Human 2]]", [HUMAN, 'object "money"', "adverbial <to> human"]),
    ("catch", "[[Human 1]] catch [[Human 2]]\u2019s {eye}", [HUMAN, 'object ([[Human 2]]\'s) "eye"']),
    ("treat", "[[{Human 1 = Doctor} | {Institution = Hospital}]] treat [[Human 2 = Patient | Animal = Pet]]",
     ["subject human institution =doctor =hospital", "object human animal =patient =pet"]),
    ("argue", "[[Human]] argue [NO OBJ] ({with [[Human 2]]}) ({about | over} {[[Topic]] | WH-CLAUSE})",
     [HUMAN, "adverbial? <with> human", "adverbial? <about | over> topic", "clause? <wh>"]),
    ("go", "[[Human]] go (from [[Location 1]] to [[Location 2]])",
     [HUMAN, "adverbial? <from> location", "adverbial? <to> location"]),
    ("go", "[[Human]] go {to [[Building]] | into [[Room]]}", [HUMAN, "adverbial <to | into> building room"]),
    ("go", "[[Human]] go out of [[Building]]", [HUMAN, "adverbial <out of> building"]),
    ("go", "[[Human]] go {in front of [[Building]]}", [HUMAN, "adverbial <in front of> building"]),
    ("go", "idiom [[Business]] go [NO OBJ] {to the wall}", ["subject business", 'adverbial <to> (the) "wall"']),
    ("call.v", "[[Human 1]] calls [[Human 2]] {[N] | [ADJ]}", [HUMAN, "object human", "complement <n | adj>"]),
    ("pick", "[[Human]] pick {up} [[Artifact]]", [HUMAN, "particle <up>", "object artifact"]),
    ("climb", "[[Human]] climb [NO OBJ] {up} [[Hill]]", [HUMAN, "adverbial <up> hill"]),
    ("climb", "[[Human]] climb [up [[Hill]]]", [HUMAN, "adverbial <up> hill"]),
    ("put", "pv [[Human]] put [on] [[Garment]]", [HUMAN, "particle <on>", "object garment"]),
    ("lean", "[[Human]] lean {on} [[Surface]]", [HUMAN, "adverbial <on> surface"]),
    ("grasp", "[[Human]] grasp {at | for} [[Artifact (plural)]]", [HUMAN, "adverbial <at | for> artifact"]),
    ("give up", "[[Human]] give up [[Activity]]", [HUMAN, "particle <up>", "object activity"]),
    ("give_up", "[[Human]] give [[Activity]] [up]", [HUMAN, "object activity", "particle <up>"]),
    ("look after", "[[Human]] look after [[Animal]]", [HUMAN, "object animal"]),
    ("eat", "[[Human]] eat ([[Food]])", [HUMAN, "object? food"]),
    ("eat", "[[Human]] eat [[Food]] | [NO OBJ]", [HUMAN, "object? food"]),
    ("stop", "[[Human]] stop [[Human 2]] {from -ING}", [HUMAN, "object human", "clause <from ing>"]),
    ("say", "[[Human]] say {QUOTE} | {that [CLAUSE]}", [HUMAN, "clause <quote | that>"]),
    ("add", "[[Human]] add {quote | clause} | [[Clause]]", [HUMAN, 'object clause "quote" "clause"']),
    ("turn", "[[Human]] turn {REFLDET head | back}", [HUMAN, 'object (REFLDET) "head" "back"']),
    ("turn", "[[Human]] turn {REFLDET back}", [HUMAN, 'object (REFLDET) "back"']),
    ("shut", "[[Human]] shut {back door, window, ...}", [HUMAN, 'object "back_door" "window"']),
    ("sink", "[[Human]]'s heart sink", ['subject ([[Human]]\'s) "heart"']),
    ("drop", "idiom {the} penny drop", ['subject (the) "penny"']),
    ("appear", "It appear [THAT-CL]", ['subject "it"', "clause <that>"]),
    ("meet", "[[Human 1]] and [[Institution]] meet", ["subject human institution"]),
    ("mince", "[[Human]] hardly ever {not} mince {words}", [HUMAN, 'object "words"']),
    ("analyse", "[[Human]] analyze | analyse [[Stuff]]", [HUMAN, "object stuff"]),
    ("analyse", "[[Human]] analyse/analyze [[Stuff]]", [HUMAN, "object stuff"]),
    ("put", "pv [[Human]] put up with [[Sound]]", [HUMAN, "particle <up>", "adverbial <with> sound"]),
    ("go", "[[Human]] go according to [[Rule]]", [HUMAN, "adverbial <according to> rule"]),
    ("put", "[[Human]] put [[Stuff]] Adv[Location]", [HUMAN, "object stuff", "adverbial <location> =location"]),
    ("bear", "[[Human]] [MODAL] bear [[Sound]] (usually negative)", [HUMAN, "object sound"]),
    ("wash", "[[Human]] wash [REFL-PRON]", [HUMAN, "object self"]),
    ("say", "[[Human]] say {(that) CLAUSE}", [HUMAN, "clause <that>"]),
    ("drink", "[[Human]] drink {a drink | toast}", [HUMAN, 'object (a) "drink" "toast"']),
]
OTHER_LANGUAGES = [
    ("it", "mangiare", "[[Umano]] mangia [[Cibo]] (con [[Posata]])",
     ["subject umano", "object cibo", "adverbial? <con> posata"]),
    ("it", "pentirsi", "[[Umano]] si pente {di [[Attività]]}", ["subject umano", "adverbial <di> attività"]),
    ("es", "pensar", "[[Humano]] piensa en [[Objeto físico]]", ["subject humano", "adverbial <en> objeto_físico"]),
    ("Spanish", "dar", "[[Humano]] da {la mano} {a [[Humano 2]]}",
     ["subject humano", 'object (la) "mano"', "adverbial <a> humano"]),
    ("nl", "opbellen", "[[Mens 1]] belt [[Mens 2]] op", ["subject mens", "object mens", "particle <op>"]),
    ("nl", "geven", "[[Mens]] geeft [[Feest]]", ["subject mens", "object feest"]),
    ("nl", "eten", "[[Mens]] [[Voedsel]] eten", ["subject mens", "object voedsel"]),
    ("hr", "piti", "[Čovjek]NOM pije [Pic\u0301e]ACC", ["subject čovjek", "object piće"]),
    ("de", "warten", "[[Mensch]] wartet (auf [[Ereignis]])", ["subject mensch", "adverbial? <auf> ereignis"]),
]
# fmt: on


@pytest.mark.parametrize(("language", "lemma", "text", "expected"), [("en", *row) for row in FORMS] + OTHER_LANGUAGES)
def test_reading_and_its_round_trip(language, lemma, text, expected):
    definition = parse_definition(text, lemma, language)
    assert reading(definition) == expected
    assert reading(parse_definition(write_definition(definition), lemma, language)) == expected


@pytest.mark.parametrize(
    ("prefix", "flag"),
    [("", None), ("pv ", "phrasal"), ("Phrasal verb: ", "phrasal"), ("IDIOM ", "idiom"), ("[idiom] ", "idiom")],
)
def test_flags(prefix, flag):
    definition = parse_definition(f"{prefix}[[Human]] dish [[Food]]", "dish")
    assert (definition.flag, reading(definition)) == (flag, [HUMAN, "object food"])


def test_source_text_and_the_words_around_the_verb_are_kept():
    definition = parse_definition("[[Human 1]] will not sow [[Plant]] | {seed} (in [[Land]])", "sow")
    assert [slot.text for slot in definition.slots] == ["[[Human 1]]", "[[Plant]] | {seed}", "(in [[Land]])"]
    assert definition.verb == "will not sow"


def test_an_irregular_form_is_checked_with_the_lemmatiser():
    definition = parse_definition("[[Umano]] beve [[Bevanda]]", "bere", "it", lambda word: {"beve": "bere"}[word])
    assert definition.verb == "beve"


@pytest.mark.parametrize(
    ("text", "label"),
    [("Human Group 2", "human_group"), ("Self-Image", "self_image"), ("Buildings", "buildings"), ("mp3", "mp3")],
)
def test_normalise_label(text, label):
    assert normalise_label(text) == label
