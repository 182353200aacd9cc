"""Senseval keys, Word Usage Graphs, and PhiTag, CoNLL-U and WordNet as others write them. All input is made up."""

import gzip

import pytest

CHOICES = "SELECT lemma, kwic_id, annotator, pattern_id FROM best_pattern ORDER BY ALL"


def tsv(*rows):
    return "".join(row.replace("|", "\t") + "\n" for row in rows)


def test_a_senseval_key(bench):
    key = "mow.v m1 a b !! hard\r\n\r\nmow.v m2 a/0.2 b/0.8\nmow.v\tm3\tU\nmow.v m4 P\nmow.v m5 P a\n!! the end\n"
    outcome = bench.load({"gold.key": key})
    assert [row[1:] for row in bench.rows(CHOICES)] == [
        *(("m1", "gold", "a"), ("m1", "gold", "b"), ("m2", "gold", "b")),
        *(("m3", "gold", "unclassified"), ("m4", "gold", "not_this_verb"), ("m5", "gold", "a")),
    ]
    assert bench.column("SELECT value FROM extra_value ORDER BY ALL") == ["0.2", "0.8", "hard"]
    assert "--scale" in " ".join(outcome.notes)


def test_weights_on_a_scale_are_ratings(bench):
    bench.load({"all.txt": "mow.v m1 a/4 b/2\n"}, kind="semeval", scale="1-5", annotator="A")
    assert bench.rows("FROM rating ORDER BY ALL") == [("mow.v", "m1", "a", "A", 4), ("mow.v", "m1", "b", "A", 2)]
    assert bench.rows(CHOICES) == []


def test_an_all_words_key_takes_its_lemmas_from_the_sense_keys(bench):
    bench.load({"t.gold.key.txt": "d000.s000.t001 mow%2:35:00::\nd01 d01.s02.t03 hay%1:27:00::\nd01 d01.s02.t04 U\n"})
    assert [row[:2] for row in bench.rows(CHOICES)] == [("hay.n", "d01.s02.t03"), ("mow.v", "d000.s000.t001")]


def test_faults_in_a_key_name_their_lines(bench):
    faults = bench.faults({"a.key": "mow.v m1 a\nmow.v m2\nmow.v m3 a/much\nmow.v m4 a/9\nmow.v\n"}, scale="1-5")
    assert [fault.line for fault in faults] == [2, 3, 4, 5]


def wug(word, **files):
    uses = tsv(
        "lemma|pos|date|identifier|context|indexes_target_token|indexes_target_sentence|context_tokenized",
        f'{word}|VV|1850|u1|"Wir {word} es.|5:{5 + len(word)}|0:9|x',
        f"{word}|VV|1950|u2|Sie {word} nie|4:{4 + len(word)}|0:9|x",
    )
    return {f"w/data/{word}/{name}.csv": text for name, text in {"uses": uses, **files}.items()}


SENSES = tsv("identifier_sense|description_sense", "s1|schneiden", "s2|blöken")
PAIRS = "identifier1|identifier2|annotator|judgment|comment"


def test_a_wug_release_of_choices(bench):
    choices = tsv("identifier|annotator|identifier_sense|comment", "u1|A|s1| ", "u1|B|None| ", "u2|A|s2| ")
    for word in ("mähen", "säen"):
        bench.paths(wug(word, senses=SENSES, judgments_senses=choices, judgments=tsv(PAIRS, "u1|u2|A|4.0| ")))
    bench.paths({"w/stats/stats.csv": "a\tb\n1\t2\n", "w/annotators.csv": "annotator\nA\n"})
    outcome = bench.load([bench.folder / "w"], language="de")
    assert bench.rows(CHOICES) == [(w, u, "A", s) for w in ("mähen", "säen") for u, s in (("u1", "s1"), ("u2", "s2"))]
    assert sorted(bench.targets()) == ["mähen", "mähen", "säen", "säen"]
    assert bench.column("SELECT DISTINCT name FROM extra_value ORDER BY ALL") == ["date", "pos"]
    assert "pairs of uses" in " ".join(outcome.notes)


def test_a_wug_release_of_ratings_has_0_for_cannot_decide(bench):
    judgments = tsv(PAIRS, "u1|s1|A|4.0| ", "s2|u1|A|1.0| ", "u2|s1|A|0.0| ")
    bench.load(bench.paths(wug("mähen", senses=SENSES, judgments=judgments))[-1:])
    assert bench.rows("SELECT kwic_id, pattern_id, score FROM rating ORDER BY ALL") == [
        ("u1", "s1", 4),
        ("u1", "s2", 1),
    ]
    assert bench.rows("SELECT scale_min, scale_max FROM study") == [(1, 4)]


def test_judgments_of_use_pairs_are_explained(bench):
    files = wug("mähen", judgments=tsv(PAIRS, "u1|u2|A|4.0| "))
    assert "two uses" in bench.fault(files).cause
    assert bench.load(files, skip_invalid=True).added["KWIC"] == 2


def phitag(judgments, labels="0,1|-"):
    return {
        "p/uses.tsv": tsv("dataID|context|indices_target_token|lemma", "u|We mow it|3:6|mow"),
        "p/senses.tsv": tsv("senseID|definition|lemma", "a|cut|mow", "b|kill|mow"),
        "p/instances.tsv": tsv("instanceID|dataIDs|label_set|non_label", f"1|u,a|{labels}", f"2|u,b|{labels}"),
        "p/judgments.tsv": tsv("instanceID|label|annotator", *judgments.split()),
    }


def test_a_use_is_unclassified_only_if_every_sense_was_refused(bench):
    bench.load(phitag("1|-|Unsure 2|0|Unsure 2|0|Halfway 1|0|No 2|0|No 1|1|Yes"))
    assert [row[2:] for row in bench.rows(CHOICES)] == [("No", "unclassified"), ("Yes", "a")]


def test_judgments_may_cite_the_data_ids(bench):
    bench.load(phitag("u,a|1|A b,u|0|A"))
    assert bench.rows(CHOICES) == [("mow", "u", "A", "a")]


def test_gzipped_releases_load(bench):
    choices = tsv("identifier|annotator|identifier_sense", "u1|A|s2")
    files = phitag("1|1|A 2|0|A") | wug("säen", senses=SENSES, judgments_senses=choices)
    bench.paths({f"{name}.gz": gzip.compress(text.encode()) for name, text in files.items()})
    bench.load([bench.folder / "p", bench.folder / "w"])
    assert bench.rows(CHOICES) == [("mow", "u", "A", "a"), ("säen", "u1", "A", "s2")]


def test_a_non_label_among_the_labels_is_no_rating(bench):
    bench.load(phitag("1|0.0|A 2|3|A", "0,1,2,3,4|0"))
    assert bench.rows("SELECT score, scale_min FROM rating, study") == [(3, 1)]


def conllu(*sentences):
    """Each word is its form, lemma, part of speech, head, relation and last field."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(", "), 1):
            form, lemma, pos, head, relation, misc = [*word.split(), *"_____"][:6]
            lines.append("\t".join([str(number), form, lemma, pos, "_", "_", head, relation, "_", misc]))
        lines.append("")
    return "\n".join(lines) + "\n"


def test_conllu_needs_neither_heads_nor_lemmas(bench):
    bench.load({"a.conllu": conllu("We we PRON, mow mow VERB _ _ Pattern=3, hay hay NOUN")})
    assert bench.rows("SELECT lemma, pattern_id FROM best_pattern") == [("mow", "3")]
    bench.load({"b.conllu": conllu("It, was, mown")}, lemma="mow")
    assert sorted(bench.targets()) == ["mow", "mown"]


@pytest.mark.parametrize("particle", ["compound:prt", "prt"])
def test_a_phrasal_verb_in_conllu(bench, particle):
    text = conllu(
        f"Took take VERB 0 root, off off ADP 1 {particle}",
        f"Take take VERB 0 root, it it PRON 1 obj, off off ADP 1 {particle}",
        "Takes take VERB 0 root, time time NOUN 1 obj, off off ADV 2 advmod",
    )
    bench.load({"a.conllu": text}, lemma="take_off")
    assert sorted(bench.targets()) == ["Take", "Took off"]


@pytest.mark.slow
def test_a_separable_verb_in_conllu(bench):
    text = conllu("Er er PRON 2 nsubj, gab geben VERB 0 root, auf auf ADP 2 compound:prt")
    bench.load({"a.conllu": text}, lemma="aufgeben", kind="corpus", language="de")
    assert bench.targets() == ["gab"]


@pytest.mark.slow
def test_spacys_labels_give_the_rows_of_universal_ones(run, tmp_path):
    start = "Men man NOUN 2 nsubj, mow mow VERB 0 "
    files = {
        "ud": start + "root Pattern=1, hay hay NOUN 2 obj, in in ADP 5 case, June june PROPN 2 obl",
        "spacy": start + "ROOT Pattern=1, hay hay NOUN 2 dobj, in in ADP 2 prep, June june PROPN 4 pobj",
        "ud1": start + "root Pattern=1, hay hay NOUN 2 dobj, in in ADP 5 case, June june PROPN 2 nmod",
    }
    for name, sentence in files.items():
        (tmp_path / f"{name}.conllu").write_text(conllu(sentence))
        run("load", f"{name}.conllu", "--db", f"{name}.duckdb")
        run("classify", "corpus", f"{name}.conllu", "--db", f"{name}.duckdb")
        rows = run("sketch", "mow", "--format", "csv", "--db", f"{name}.duckdb").stdout.splitlines()
        assert rows[1:] == ["1,object,1,hay (1)", "1,pp_in,1,june (1)", "1,subject,1,man (1)"]


def test_frames_beyond_princetons(bench):
    lines = [f"0000000{n} 39 v 01 peer {n} 000 01 + {frame} 00 | look\n" for n, frame in enumerate((36, 39, 77))]
    bench.load({"wn/data.verb": "".join(lines)})
    assert bench.column("SELECT definition FROM pattern ORDER BY pattern_id") == [
        "[[Somebody]] peer [NO OBJ] at [[Something]]",
        "[[Somebody]] peer [NO OBJ] out of [[Somebody]]",
        None,
    ]


def test_an_irregular_form_is_the_target_of_an_unmarked_line(bench):
    bench.load({"k.csv": "lemma,kwic_id,text\ngo,1,She went for good.\nleave,2,The BBC has LEFT it\n"})
    assert bench.targets() == ["went", "LEFT"]


def test_predict_finds_forms_that_no_tagged_line_has(run, tmp_path):
    lines = {"paint": "painting", "swim": "swum", "label": "labelled", "take": "took", "take_off": "taking"}
    rows = [f"{lemma}|1|We|{lemma.replace('_', ' ')}|now" for lemma in lines]
    (tmp_path / "tags.tsv").write_text(tsv("lemma|pattern|left|node|right", *rows))
    (tmp_path / "new.txt").write_text(
        "".join(f"She was {form} it{' off' * ('_' in v)}.\n" for v, form in lines.items())
    )
    run("load", "tags.tsv")
    run("classify", "train", "--model", "lexical")
    header, *found = (
        row.split(",") for row in run("classify", "predict", "new.txt", "--format", "csv").stdout.splitlines()
    )
    assert {row[header.index("lemma")]: row[header.index("node")] for row in found} == lines
