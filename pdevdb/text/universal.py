"""Turn the dependencies of spaCy's English models, Stanford's and those of UD 1 into those of UD 2."""

from collections.abc import Sequence

from pdevdb.text.tree import Token

# The labels that have another name now.
_RELATIONS = {
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nn": "compound",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "advmod",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "rcmod": "acl:relcl",
    "relcl": "acl:relcl",
    "tmod": "obl:tmod",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def to_universal(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """Return the words with UD's relations, and with content words as the heads. UD 2 is left as it is."""
    heads = [token.head for token in tokens]
    relations = [_renamed(token, tokens) for token in tokens]

    def promote(content: int, relation: str, function_relation: str) -> None:
        """Put a content word in the place of the function word above it."""
        function = heads[content]
        above = heads[function]
        heads[:] = [content if head == function else head for head in heads]
        heads[content], relations[content] = above, relation
        heads[function], relations[function] = content, function_relation

    for index, token in enumerate(tokens):
        if token.head < 0 or heads[index] != token.head:  # a sister has taken that head's place already
            continue
        head = tokens[token.head]
        if token.relation in ("pobj", "pcomp") and token.pos != "ADP":
            is_phrase = head.relation in ("prep", "dative", "pcomp")
            relation = _phrase_relation(token, tokens) if is_phrase else relations[token.head]
            promote(index, relation, "mark" if token.relation == "pcomp" else "case")
        elif token.relation in ("attr", "acomp") and head.lemma == "be":
            if any(sister.relation == "expl" and sister.head == token.head for sister in tokens):
                relations[index] = "nsubj"
            else:
                promote(index, relations[token.head], "cop")
    _hang_conjuncts_on_the_first(heads, relations)
    return tuple(
        token._replace(head=head, relation=relation)
        for token, head, relation in zip(tokens, heads, relations, strict=True)
    )


def _renamed(token: Token, tokens: Sequence[Token]) -> str:
    if token.tag == "TO" and token.relation == "aux":
        return "mark"
    if token.relation.startswith("nmod") and token.relation != "nmod:poss" and tokens[token.head].pos == "VERB":
        return token.relation.replace("nmod", "obl")  # UD 1 had no obl
    return _RELATIONS.get(token.relation, token.relation.lower())


def _phrase_relation(token: Token, tokens: Sequence[Token]) -> str:
    """Return the relation of a preposition's noun or clause to the word that the preposition hangs on."""
    preposition = tokens[token.head]
    is_on_noun = preposition.head >= 0 and tokens[preposition.head].pos in _NOMINAL
    if token.relation == "pcomp":
        return "acl" if is_on_noun else "advcl"
    return "nmod" if is_on_noun else "obl"


def _hang_conjuncts_on_the_first(heads: list[int], relations: list[str]) -> None:
    """Undo spaCy's chains, in which each conjunct hangs on the one before."""
    for index, relation in enumerate(relations):
        while relation == "conj" and heads[index] >= 0 and relations[heads[index]] == "conj":
            heads[index] = heads[heads[index]]
