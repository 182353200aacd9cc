"""Concordances, CoNLL-U, PhiTag and WordNet."""

import pytest

SKETCH = """"corpus","preloaded/bnc2"
"size","2"
"query","Query:[lemma=""sow""]"

"Reference","Left","KWIC","Right"
"doc#1","It rained . </s><s> We","sowed","it , "" he said"
"doc#1","","Sow","now . </s>"
"""


def test_cpa_tags_without_a_header(bench):
    tags = ["1", "1.1", "2.a", "2.c", "1.1.F", "2.s", "u", "x", ""]
    bench.load({"sow.tsv": "".join(f"{tag}\tline {n}\tsow\t\n" for n, tag in enumerate(tags))})
    assert bench.rows(
        "SELECT pattern_id, exploitation FROM kwic LEFT JOIN best_pattern USING (kwic_id) ORDER BY text"
    ) == [
        *(("1", None), ("1.1", None), ("2", "anomalous"), ("2", "coercion"), ("1.1", "figurative"), ("2", "syntax")),
        *(("unclassified", None), ("not_this_verb", None), (None, None)),
    ]
    assert bench.rows("SELECT lemma, pattern_id FROM pattern") == [("sow", "1"), ("sow", "1.1"), ("sow", "2")]


@pytest.mark.slow
def test_a_line_is_the_same_kwic_wherever_it_stands(bench):
    header = "lemma,pattern,left,node,right\n"
    bench.load({"a.csv": header + "sow,1,we,sow,it\nsow,1,we,sow,it\nsow,2,they,sowed,doubt\n"})
    outcome = bench.load({"b.csv": header + "sow,2,they ,sowed, doubt\nsow,1,new,sow,line\n"})
    assert outcome.added == {"KWIC": 1, "best-pattern choice": 1}
    retagged = {"c.csv": header + "sow,1,they,sowed,doubt\n"}
    assert "--replace" in bench.fault(retagged).remedy
    bench.load(retagged, annotator="Second")
    assert bench.rows("SELECT count(DISTINCT kwic_id), count(*) FROM best_pattern") == [(4, 5)]


def test_sketch_engine(bench):
    assert "--lemma" in bench.fault({"export.csv": SKETCH}).remedy
    bench.load({"export.csv": SKETCH}, lemma="sow")
    assert bench.rows("SELECT text, text[target_start + 1:target_end], reference FROM kwic") == [
        *(('It rained . We sowed it , " he said', "sowed", "doc#1"), ("Sow now .", "Sow", "doc#1"))
    ]


def test_conllu_ranges_and_empty_nodes_do_not_shift_the_target(bench):
    words = [
        "1-2 We'll _ _ _",
        "1 We we PRON 4",
        "2 'll will AUX 4",
        "3 soon soon ADV 4",
        "3.1 go go VERB _",
        "4 sow sow VERB 0",
    ]
    text = "".join("{}\t{}\t{}\t{}\t_\t_\t{}\tdep\t_\t_\n".format(*word.split()) for word in words)
    text = text.removesuffix("_\n") + "pattern=2.f\n"
    bench.load({"a.conllu": text})
    assert bench.rows("SELECT pattern_id, exploitation FROM best_pattern") == [("2", "figurative")]
    assert bench.rows("SELECT lemma, text, target_start, target_end FROM kwic") == [("sow", "We'll soon sow", 11, 14)]
    assert bench.fault({"a.conllu": text + "5\tit\n"}).line == 7


def phitag(labels, judgments, folder="p"):
    return {
        f"{folder}/uses.tsv": "dataID\tcontext\tindices_target_token\tindices_target_sentence\tlemma\n"
        'u-1\t"""A &amp; B"" call us"\t12:17\t0:19\tcall.v\nu-2\tWe ring\t3:7\t0:7\tring.v\n',
        f"{folder}/senses.tsv": "senseID\tdefinition\tlemma\n1\tphone\tcall.v\n2\tname\tcall.v\n1\tsound\tring.v\n",
        f"{folder}/instances.tsv": "instanceID\tdataIDs\tlabel_set\tnon_label\n"
        + "".join(f"{name}\t{pair}\t{labels}\t-\n" for name, pair in (("a", "u-1,1"), ("b", "2,u-1"), ("c", "u-2,1"))),
        f"{folder}/judgments.tsv": "instanceID\tlabel\tcomment\tannotator\n"
        + "".join("{}\t{}\t-\t{}\n".format(*judgment) for judgment in judgments.split()),
    }


def test_phitag_ratings_held_twice(bench):
    bench.paths(phitag("5,4,3,2,1", "a5A b1A c3A c-B") | phitag("5,4,3,2,1", "a5A b1A", "p/call.v"))
    bench.load([bench.folder / "p"])
    assert bench.rows("FROM rating ORDER BY ALL") == [
        *(("call.v", "u-1", "1", "A", 5), ("call.v", "u-1", "2", "A", 1), ("ring.v", "u-2", "1", "A", 3))
    ]
    assert bench.column("SELECT text FROM kwic ORDER BY kwic_id") == ['"A & B" call us', "We ring"]
    assert bench.targets() == ["call", "ring"]
    assert bench.rows("SELECT scale_min, scale_max, (SELECT count(*) FROM extra_value) FROM study") == [(1, 5, 0)]


def test_phitag_best_senses_from_one_named_file(bench):
    bench.load(bench.paths(phitag("1,0", "a1A b1A a0B b0B c-A"))[-1:])
    assert bench.rows("SELECT annotator, pattern_id FROM best_pattern ORDER BY ALL") == [
        ("A", "1"),
        ("A", "2"),
        ("B", "unclassified"),
    ]
    assert bench.rows("SELECT scale_min FROM study") == [(None,)]


@pytest.mark.parametrize(
    ("labels", "judgments", "line", "words"),
    [("1,3,5", "a5A b2A", 3, "label_set"), ("1,3,5", "z1A", 2, "instances.tsv"), ("0,1", "a1A a0A", 3, "both 0 and 1")],
)
def test_faults_in_phitag(bench, labels, judgments, line, words):
    fault = bench.fault(phitag(labels, judgments))
    assert fault.file.endswith("judgments.tsv") and fault.line == line and words in fault.cause


FILLERS = " ".join(f"w{n} 0" for n in range(10))
WORDNET = {
    "wn/data.verb": "  1 A licence.\n"
    f'00000010 32 v 0b {FILLERS} Call b 001 @ 00000020 v 0000 02 + 09 00 + 15 0b | get in touch; "Call me"  \n',
    "wn/index.verb": "call v 2 1 @ 2 1 00000099 00000010  \n",
}


def test_wordnets_hexadecimal_fields(bench):
    bench.load(WORDNET)
    assert bench.rows(
        "SELECT pattern_id, sense_rank, attested, hypernyms, frames FROM wordnet_sense WHERE lemma = 'call.v'"
    ) == [("call%2:32:11::", 2, False, "00000020", "9 15")]
    assert bench.rows(
        "SELECT definition, implicature FROM pattern WHERE lemma IN ('call.v', 'w9.v') ORDER BY lemma"
    ) == [
        ("[[Somebody]] call [[Somebody | Something]] (to [[Somebody]])", "get in touch"),
        ("[[Somebody]] w9 [[Somebody]]", "get in touch"),
    ]
    assert bench.fault({"wn/data.verb": WORDNET["wn/data.verb"] + "00000020 32 v zz\n"}).line == 3


def test_a_derivation_belongs_to_one_word_and_a_cause_to_the_synset(bench):
    pointers = "003 > 00000020 v 0000 + 00000030 n 0201 * 00000040 v 0000"
    bench.load({"wn/data.verb": f"00000010 30 v 02 melt 0 thaw 0 {pointers} 01 + 08 00 | make liquid\n"})
    assert bench.rows("SELECT lemma, causes, see_also, derivations FROM wordnet_sense ORDER BY lemma") == [
        ("melt.v", "00000020", "00000040", None),
        ("thaw.v", "00000020", "00000040", "00000030"),
    ]


@pytest.mark.slow
def test_a_studys_own_words_win_over_wordnets_in_either_order(new_bench):
    own = {
        "p.csv": "lemma,pattern,definition,implicature\ncall.v,call%2:32:11::,,ring up\nw1.v,w1%2:32:00::,[[Dog]] w1,\n"
    }
    first, second = new_bench(), new_bench()
    for bench, steps in ((first, (own, WORDNET)), (second, (WORDNET, own))):
        for files in steps:
            bench.load(files)
    assert first.facts() == second.facts()
    assert first.column("SELECT implicature FROM pattern WHERE lemma = 'call.v'") == ["ring up"]
    assert first.column("SELECT label FROM slot_label WHERE lemma = 'w1.v'") == ["dog"]


def test_the_real_data(bench, shared):
    bench.load([shared / "data" / name for name in ("wsbest", "wssim2")])
    assert bench.rows("SELECT count(*), round(avg(appropriateness), 9) FROM appropriateness") == [(2750, 6.309710856)]
    assert bench.rows("SELECT count(DISTINCT (kwic_id, annotator)) FROM best_pattern") == [(260 * 8,)]
    assert all(target.isalpha() for target in bench.targets())
    assert bench.load([shared / "data/pdev"]).added["KWIC"] == 1_819
    assert bench.load([shared / "data/semcor"]).added["KWIC"] == 10_689
    assert bench.load([shared / "data/wordnet30"]).added["WordNet sense"] == 25_047  # WordNet 3.0's own count.
    assert bench.rows("FROM rating ANTI JOIN wordnet_sense USING (lemma, pattern_id) WHERE lemma LIKE '%.v'") == []


@pytest.mark.parametrize("first", ["#DIV/0!\tthey often like to\tsow\tit\n", "1\tthey\n"])
def test_a_faulty_first_line_is_not_taken_for_a_title_or_a_header(bench, first):
    fault = bench.fault({"sow.tsv": first + "1\twe\tsow\tit\n" * 3})
    assert fault.line == 1 and fault.column


def test_an_unknown_header_is_not_taken_for_a_line(bench):
    assert "header" in bench.fault({"sow.tsv": "nr\tvoor\twoord\tna\n" + "1\twe\tsow\tit\n" * 3}).cause


def test_a_concordance_of_like_is_not_a_likert_table(bench):
    bench.load({"like.tsv": "x\tto our\tliking\tnow\n1\twe\tlike\tit\n"})
    assert sorted(bench.targets()) == ["like", "liking"]


def test_conllu_with_a_byte_order_mark_loads_when_utf8_is_named(bench):
    bench.load({"a.conllu": "\ufeff1\tSow\tsow\tVERB\t_\t_\t0\troot\t_\t_\n"}, lemma="sow", encoding="utf-8")
    assert bench.rows("SELECT text FROM kwic") == [("Sow",)]
