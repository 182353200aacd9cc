"""Whether a word of a tree is a use of a lemma."""

from pdevdb.common.lemmas import first_word, is_verb, lemma_key
from pdevdb.text.forms import Span, is_form, particles_of
from pdevdb.text.tree import Token, Tree

_NEAR = 6  # words after the verb


def use_in_tree(tree: Tree, index: int, lemma: str, language: str) -> Span | None:
    """Return the span of the lemma's use at this word, if it is one. It takes in particles that follow directly."""
    token = tree.tokens[index]
    if token.pos != "_" and (token.pos == "VERB") != is_verb(lemma):
        return None
    own = [tree.tokens[child].form.lower() for child in tree.children(index, "compound:prt")]
    joined = [particle + token.lemma for particle in own]  # as German `gibt auf` is aufgeben
    if lemma_key(lemma) in (lemma_key(token.lemma), *joined):
        return token.start, token.end
    if not _is_same_word(token, lemma, language):
        return None
    particles = particles_of(lemma)
    following = tree.tokens[index + 1 : index + 1 + len(particles)]
    if [word.form.lower() for word in following] == particles:
        return token.start, following[-1].end if following else token.end
    return (token.start, token.end) if has_particles(tree, index, particles) else None


def has_particles(tree: Tree, verb: int, particles: list[str]) -> bool:
    """Say whether the verb has these particles or prepositions, wherever they stand."""
    if tree.is_parsed:
        prepositions = [case for noun in tree.children(verb, "obl") for case in tree.children(noun, "case")]
        words = [tree.tokens[word] for word in (*tree.children(verb), *prepositions)]
    else:
        words = list(tree.tokens[verb + 1 : verb + 1 + _NEAR])
    return set(particles) <= {word.form.lower() for word in words}


def _is_same_word(token: Token, lemma: str, language: str) -> bool:
    """Trust the token's lemma, in either spelling. Without one, its form decides."""
    word = first_word(lemma).lower()
    if not token.has_lemma:
        return is_form(token.form, lemma, language)
    return token.lemma == word or (is_form(token.lemma, lemma, language) and is_form(word, token.lemma, language))
