"""What a tree says about one verb: its arguments, its finiteness and the opacity of its arguments."""

from collections.abc import Iterator
from typing import NamedTuple

from pdevdb.text.tree import Tree

_SUBJECTS = ("nsubj", "csubj")
_SLOTS = {"obj": "object", "iobj": "indirect_object", "obl": "adverbial", "ccomp": "clause", "xcomp": "clause"}
_FINITE_TAGS = ("MD", "VBD", "VBP", "VBZ")
_TAKE_BARE_INFINITIVE = ("let", "make", "have", "help", "see", "hear", "watch", "feel")
_RELATIVES = ("who", "whom", "which", "that")


class Argument(NamedTuple):
    """The head word that fills a slot, as an index into the tree, and an adverbial's preposition."""

    slot: str
    token: int
    preposition: str = ""


def arguments(tree: Tree, verb: int) -> list[Argument]:
    """Return a verb's arguments as an active clause would have them, which is how patterns are written.

    A passive's subject is the object, and its agent the subject. Each conjunct fills the slot. Coordinated verbs
    share their subject, and an object that follows them both. A relative pronoun stands for its noun.
    """
    passive = is_passive(tree, verb)
    found = [_argument(tree, child, passive) for child in tree.children(verb, *_SLOTS)]
    has_object = any(argument.slot == "object" for argument in found)
    subject_slot = "subject"
    if passive:
        subject_slot = "indirect_object" if has_object else "object"
    found += [Argument(subject_slot, subject) for subject in _subjects(tree, verb)]
    if not passive and not has_object:
        found += [Argument("object", word) for word in _shared_objects(tree, verb)]
    return [each for argument in found for each in _with_conjuncts(tree, verb, argument)]


def _argument(tree: Tree, word: int, passive: bool) -> Argument:
    relation = tree.tokens[word].relation
    slot = _SLOTS[relation.partition(":")[0]]
    preposition = _preposition(tree, word) if slot == "adverbial" else ""
    if relation == "obl:agent" or (passive and preposition == "by" and relation == "obl"):
        return Argument("subject", word)
    return Argument(slot, word, preposition)


def _with_conjuncts(tree: Tree, verb: int, argument: Argument) -> Iterator[Argument]:
    head = _antecedent(tree, verb, argument.token)
    for word in (head, *tree.children(head, "conj")):
        own_preposition = _preposition(tree, word) if argument.preposition else ""
        if word != verb:
            yield Argument(argument.slot, word, own_preposition or argument.preposition)


def is_passive(tree: Tree, verb: int) -> bool:
    """Say whether the verb has a passive auxiliary, or is a past participle with no perfect one."""
    token = tree.tokens[verb]
    if "Voice=Pass" in token.features or tree.children(verb, "aux:pass"):
        return True
    if token.tag != "VBN" or tree.children(verb, "aux"):
        return False
    if token.relation == "conj" and tree.tokens[token.head].tag == "VBN":
        return is_passive(tree, token.head)
    return not any(tree.tokens[subject].relation == "nsubj" for subject in tree.children(verb, "nsubj"))


def is_finite(tree: Tree, verb: int) -> bool:
    """Say whether the verb, or an auxiliary of its own, is a finite form. Imperatives are finite."""
    token = tree.tokens[verb]
    auxiliaries = [tree.tokens[word] for word in tree.children(verb, "aux", "cop")]
    if any("VerbForm=Fin" in word.features or word.tag in _FINITE_TAGS for word in (token, *auxiliaries)):
        return True
    if auxiliaries:
        return auxiliaries[0].lemma == "do"
    if token.tag in ("VBG", "VBN") or token.form.lower().endswith(("ing", "ed")):
        # A participle with an active subject and no auxiliary is a past tense that the tagger misread.
        return token.tag == "VBN" and not is_passive(tree, verb) and token.relation not in ("conj", "ccomp")
    return _is_bare_form_finite(tree, verb)


def _is_bare_form_finite(tree: Tree, verb: int) -> bool:
    """Judge a bare form, which spaCy never calls finite, or a verb that it took for another kind of word."""
    token = tree.tokens[verb]
    markers = [tree.tokens[word].lemma for word in tree.children(verb, "mark")]
    follows_to = verb > 0 and tree.tokens[verb - 1].lemma == "to"
    if token.relation == "xcomp" or follows_to or "to" in markers:
        return False
    if token.relation == "conj" and token.head >= 0:
        shares_auxiliary = tree.tokens[token.head].tag == "VB" and tree.children(token.head, "aux")
        return is_finite(tree, token.head) and not shares_auxiliary
    if token.relation == "ccomp" and token.head < verb:
        return tree.tokens[token.head].lemma not in _TAKE_BARE_INFINITIVE
    return token.relation not in ("obj", "obl", "nmod", "compound", "aux:pass")


def opacity(tree: Tree, verb: int) -> str | None:
    """Return `subject`, `object`, `arguments` for both, or None. An argument is opaque if omitted or a pronoun.

    A tree cannot tell an omitted object from an intransitive use, so an object counts as omitted only in a passive.
    """
    found = arguments(tree, verb)
    opaque = []
    for slot, is_required in (("subject", True), ("object", is_passive(tree, verb))):
        words = [tree.tokens[argument.token] for argument in found if argument.slot == slot]
        is_opaque = all(word.pos == "PRON" for word in words) if words else is_required
        if is_opaque:
            opaque.append(slot)
    if len(opaque) > 1:
        return "arguments"
    return opaque[0] if opaque else None


def _subjects(tree: Tree, verb: int) -> list[int]:
    """Return the verb's own subject, or its first conjunct's, or the noun that it modifies as a participle."""
    token = tree.tokens[verb]
    own = [word for word in tree.children(verb, *_SUBJECTS) if not tree.tokens[word].relation.endswith(":outer")]
    if own or token.head < 0:
        return own
    if token.relation == "conj":
        return _subjects(tree, token.head)
    is_participle = token.tag in ("VBG", "VBN") and not tree.children(verb, "mark")
    return [token.head] if is_participle and token.relation in ("acl", "amod") else []


def _shared_objects(tree: Tree, verb: int) -> list[int]:
    """In `buy and sell shares`, parsers give the object to one verb. It belongs to both if only `and` parts them."""
    token = tree.tokens[verb]
    first = token.head if token.relation == "conj" and token.head >= 0 else verb
    for other in (first, *tree.children(first, "conj")):
        left, right = sorted((verb, other))
        are_adjacent = all(word.pos in ("CCONJ", "PUNCT", "VERB") for word in tree.tokens[left + 1 : right])
        shared = [word for word in tree.children(other, "obj") if word > right]
        if are_adjacent and shared:
            return shared
    return []


def _antecedent(tree: Tree, verb: int, word: int) -> int:
    clause = tree.tokens[verb]
    if clause.relation == "conj" and clause.head >= 0:
        clause = tree.tokens[clause.head]
    return clause.head if clause.relation == "acl:relcl" and tree.tokens[word].lemma in _RELATIVES else word


def _preposition(tree: Tree, word: int) -> str:
    return " ".join(tree.tokens[case].lemma for case in tree.children(word, "case"))
