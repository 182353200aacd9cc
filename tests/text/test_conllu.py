import pytest

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.trees import read_conllu

SENTENCE = """# sent_id = 1
1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX VB _ 3 aux _ _
2 n't not PART RB _ 3 advmod _ _
3 go go VERB VB _ 0 root _ SpaceAfter=No
3.1 go go VERB VB _ _ _ 3:conj _
4 , , PUNCT , _ 5 punct _ _
5 stay Stay VERB VB _ 3 conj _ _
""".replace(" ", "\t")


def trees(tmp_path, text, **options):
    path = tmp_path / "a.conllu"
    path.write_text(text, **{"encoding": "utf-8", **options})
    return list(read_conllu(path))


def test_multiword_tokens_and_empty_nodes_do_not_shift_the_target(tmp_path):
    (tree,) = trees(tmp_path, SENTENCE)
    assert tree.text == "Don't go, stay"
    assert [tree.text[token.start : token.end] for token in tree.tokens] == ["Do", "n't", "go", ",", "stay"]
    assert tree.tokens[2].misc == "SpaceAfter=No"
    assert tree.token_at(10, 14) == 4
    assert (tree.tokens[4].lemma, tree.tokens[tree.tokens[4].head].form) == ("stay", "go")


def test_a_contraction_that_hides_its_words_gives_them_its_place(tmp_path):
    text = "1-2 du _ _ _ _ _ _ _ _\n1 de de ADP _ _ 3 case _ _\n2 le le DET _ _ 3 det _ _\n3 vin _ NOUN _ _ 0 root _ _"
    (tree,) = trees(tmp_path, text.replace(" ", "\t"))
    assert [tree.text[token.start : token.end] for token in tree.tokens] == ["du", "du", "vin"]


def test_a_windows_file_gives_the_same_trees(tmp_path):
    windows = trees(tmp_path, f"\n{SENTENCE}\n \n{SENTENCE}", encoding="utf-8-sig", newline="\r\n")
    assert windows == trees(tmp_path, SENTENCE) * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tconj\t_\t_", "\tconj\t_", "line 8: a word needs 10 fields"),
        ("4\t,", "6\t,", "line 7: word 4 should come next"),
        ("3\taux", "x\taux", "line 3: the head must be"),
        ("3\taux", "9\taux", "line 3: the head is word 9"),
        ("0\troot", "5\troot", "line 3: the heads above this word form a circle"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, old, new, message):
    with pytest.raises(PdevdbError, match=f"a.conllu, {message}"):
        trees(tmp_path, SENTENCE.replace(old, new))


def test_another_encoding_is_refused(tmp_path):
    with pytest.raises(PdevdbError, match="UTF-8"):
        trees(tmp_path, SENTENCE, encoding="utf-16")
