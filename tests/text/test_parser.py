"""The expected readings follow from English grammar and the Universal Dependencies guidelines."""

import pytest

from pdevdb.common.errors import PdevdbError
from pdevdb.text.grammar import arguments, is_finite, opacity
from pdevdb.text.parser import MAX_CHARACTERS, Parser


def parsed(parser, marked):
    """The tree of a text, and its word that follows a star."""
    (tree,) = parser.parse([marked.replace("*", "")])
    return tree, tree.token_at(marked.index("*"), marked.index("*") + 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The council *abolished the tax.", "subject council, object tax"),
        ("The tax was *abolished by the council.", "subject council, object tax"),
        ("The farmer *sold apples, pears and plums.", "subject farmer, object apple, object pear, object plum"),
        ("The firm *buys and sells shares.", "subject firm, object share"),
        ("The firm buys and *sells shares.", "subject firm, object share"),
        ("The boy *slept and then ate a cake.", "subject boy"),
        ("The house was built and *sold by the owner.", "subject owner, object house"),
        ("The girl was *given a prize.", "indirect_object girl, object prize"),
        ("I met the man who *wrote the book.", "subject man, object book"),
        ("The dog *slept in the garden.", "subject dog, adverbial in garden"),
    ],
)
def test_arguments_are_those_of_the_active_clause(parser, text, expected):
    tree, verb = parsed(parser, text)
    found = [(a.slot, a.preposition, tree.tokens[a.token].lemma) for a in arguments(tree, verb)]
    assert sorted(" ".join(filter(None, words)) for words in found) == sorted(expected.split(", "))


@pytest.mark.parametrize(
    ("text", "finite", "opaque"),
    [
        ("The council *abolished the tax.", True, None),
        ("The council was *abolished in 1986.", True, "subject"),
        ("The council won't *abolish it.", True, "object"),
        ("They hope to *abolish it.", False, "arguments"),
        ("Please *close the door.", True, "subject"),
        ("After *closing the door, she left.", False, "subject"),
    ],
)
def test_finiteness_and_opacity(parser, text, finite, opaque):
    tree, verb = parsed(parser, text)
    assert (is_finite(tree, verb), opacity(tree, verb)) == (finite, opaque)


def test_content_words_are_the_heads(parser):
    tree, _ = parsed(parser, "*The roof of the house is red")
    assert [token.relation for token in tree.tokens] == ["det", "nsubj", "case", "det", "nmod", "cop", "root"]
    assert [token.head for token in tree.tokens] == [1, 6, 4, 4, 1, 6, -1]


def test_a_missing_model_names_the_command_that_installs_it():
    with pytest.raises(PdevdbError, match="python -m spacy download en_core_web_sm"):
        Parser("no_such_model")


def test_an_overlong_text_is_refused(parser):
    with pytest.raises(PdevdbError, match="100,000 characters"):
        list(parser.parse(["a" * (MAX_CHARACTERS + 1)]))
