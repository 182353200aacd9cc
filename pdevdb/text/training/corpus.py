"""The corpus that semlabel vectors are trained on: every definition and implicature, lemmatised."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

from pdevdb.notation import corpus_tokens
from pdevdb.text.language import has_word_list, lemmatise

Corpus: TypeAlias = list[tuple[str, ...]]  # Each sentence's words.


def lemmatiser(language: str) -> Callable[[str], str] | None:
    """Return a function from a token to its lemma, or None for a language without a word list."""
    if not has_word_list(language):
        return None
    return cache(lambda token: token if "_" in token else lemmatise(language, token))


def sentences(texts: Iterable[str], language: str, lemma_of: Callable[[str], str]) -> Corpus:
    """Return each text's lemmas. A text that recurs, as a gloss does for each synonym, is read once."""

    @cache
    def sentence(text: str) -> tuple[str, ...]:
        tokens, types = corpus_tokens(text, language)
        lemmas = tuple(map(lemma_of, tokens))
        if types and lemmas != tokens:
            kept = set(types)  # [[Goods]] is not a form of "good"
            return tuple(token if token in kept else lemma for token, lemma in zip(tokens, lemmas, strict=True))
        return lemmas

    return list(map(sentence, texts))
