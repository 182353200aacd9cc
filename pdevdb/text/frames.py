"""What one use of a verb has in each of the slots that a pattern can have."""

from collections.abc import Iterator
from typing import NamedTuple

from pdevdb.text.grammar import arguments, is_passive
from pdevdb.text.nouns import TYPE_OF
from pdevdb.text.tree import Token, Tree

_WH_WORDS = {"who", "whom", "whose", "what", "which", "when", "where", "why", "how", "whether", "if"}
_QUOTES = {'"', "``", "''", "\u201c", "\u201d", "\u2018"}
_PARTICLES = {"ahead", "along", "apart", "around", "aside", "away", "back", "down", "forth", "forward"}
_PARTICLES |= {"in", "off", "on", "out", "over", "round", "through", "together", "up"}
# What the gap in `the way he came` stands for is no object.
_ADVERBIAL_NOUNS = {"way", "time", "day", "year", "night", "moment", "minute", "place", "reason"}


class Filler(NamedTuple):
    """`marker` is a preposition, a particle or the kind of a clause or complement, as in the table `slot`."""

    slot: str
    marker: str = ""
    word: str = ""  # the head's lemma, or a pronoun as written; empty if the slot is there but has no word
    kind: str = ""  # noun, name or pronoun


def frame(tree: Tree, verb: int) -> list[Filler]:
    """Return the fillers of the verb's slots, as an active clause would have them."""
    fillers: list[Filler] = []
    for slot, word, preposition in arguments(tree, verb):
        if slot == "clause":
            fillers += _clause(tree, verb, word)
        elif slot != "adverbial":
            fillers.append(_nominal(slot, tree.tokens[word]))
        elif preposition and _is_near(tree, verb, word):
            fillers.append(_nominal(slot, tree.tokens[word], preposition))
    for child in tree.children(verb, "compound:prt", "advmod"):
        if child > verb and tree.tokens[child].form.lower() in _PARTICLES:
            fillers.append(Filler("particle", tree.tokens[child].form.lower()))
    if not any(filler.slot == "object" for filler in fillers):
        fillers += _unspoken_object(tree, verb)
    return list(dict.fromkeys(fillers))


def _nominal(slot: str, token: Token, marker: str = "") -> Filler:
    if token.pos in ("PRON", "DET"):
        return Filler(slot, marker, token.form.lower(), "pronoun")
    if token.pos in ("NOUN", "PROPN"):
        return Filler(slot, marker, token.lemma, "name" if token.pos == "PROPN" else "noun")
    return Filler(slot, marker)


def _is_near(tree: Tree, verb: int, noun: int) -> bool:
    """Say whether the phrase is the first after the verb, with no comma between. Later ones are mostly adjuncts."""
    following = [child for child in tree.children(verb, "obl") if child > verb and tree.children(child, "case")]
    if not following or noun not in (following[0], *tree.children(following[0], "conj")):
        return False
    preposition = tree.children(following[0], "case")[0]
    return not any(token.form == "," for token in tree.tokens[verb:preposition])


def _clause(tree: Tree, verb: int, head: int) -> Iterator[Filler]:
    """Yield a complement clause's kind. In `made it clear` and `saw him go`, its subject is the verb's object."""
    token = tree.tokens[head]
    if token.relation == "conj":
        return
    words = {tree.tokens[child].form.lower() for child in tree.children(head, "mark", "aux")}
    has_verb = token.pos in ("VERB", "AUX") or bool(tree.children(head, "cop"))
    opening = _first_word(tree, head)
    has_quote = any(word.form in _QUOTES for word in tree.tokens[verb + 1 : opening + 1])
    if token.relation == "ccomp" and (head < verb or has_quote):
        yield Filler("clause", "quote")
        return
    if has_verb and tree.tokens[opening].form.lower() in _WH_WORDS:
        yield Filler("clause", "wh")
        return
    marker = _verbal_marker(tree, head, words) if has_verb else None
    if marker != "that":
        yield from (_nominal("object", tree.tokens[subject]) for subject in tree.children(head, "nsubj"))
    if marker:
        yield Filler("clause", marker)
    else:
        yield Filler("complement", "n" if token.pos in ("NOUN", "PROPN", "PRON", "NUM") else "adj")


def _verbal_marker(tree: Tree, head: int, function_words: set[str]) -> str | None:
    if "to" in function_words:
        return "to inf"
    if function_words or tree.children(head, "cop"):
        return "that"
    token = tree.tokens[head]
    by_tag = {"VBG": "ing", "VB": "inf", "VBN": None}  # `found it broken` has an adjective's place
    return by_tag.get(token.tag, "that" if token.relation == "ccomp" else "inf")


def _first_word(tree: Tree, head: int) -> int:
    children = [child for child in tree.children(head) if child < head and tree.tokens[child].pos != "PUNCT"]
    return _first_word(tree, children[0]) if children else head


def _unspoken_object(tree: Tree, verb: int) -> list[Filler]:
    """Return the object of `the work she did` and `a case to answer`, or that of a passive without a subject."""
    token = tree.tokens[verb]
    if token.relation == "case":  # Parsers take the verb of `including tax` for a preposition.
        return [_nominal("object", tree.tokens[token.head])]
    noun = tree.tokens[token.head]
    is_for_a_thing = tree.children(verb, "mark") and noun.pos == "NOUN" and TYPE_OF.get(noun.lemma) != "human"
    if token.relation == "acl:relcl" and (tree.children(verb, "nsubj") or is_for_a_thing):
        others = [tree.tokens[child] for child in tree.children(verb, "advmod", "xcomp", "ccomp", "obl", "nsubj")]
        has_other_gap = any(
            word.form.lower() in _WH_WORDS | {"that"} or word.pos == "ADP" or word.relation.endswith("comp")
            for word in others
        )
        if not has_other_gap and noun.lemma not in _ADVERBIAL_NOUNS:
            return [_nominal("object", noun)]
    return [Filler("object")] if is_passive(tree, verb) else []
