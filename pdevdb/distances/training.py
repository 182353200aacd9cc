"""Semlabel vectors from a dictionary's text. Nothing here touches the database, so another process can run it."""

from collections.abc import Mapping
from typing import NamedTuple

from pdevdb.distances import corpus, embeddings
from pdevdb.distances.sets import Floats


class Trained(NamedTuple):
    vectors: dict[str, Floats]
    n_words: int
    is_lemmatised: bool


def train(
    texts: list[str], is_type: Mapping[str, bool], aliases: Mapping[str, str], language: str, embedding: str, seed: int
) -> Trained:
    """`is_type` has each semlabel that wants a vector, and says whether it is a semantic type."""
    lemmatiser = corpus.lemmatiser(language)
    lemma_of = lemmatiser or str
    sentences = corpus.sentences(texts, language, lemma_of)
    if aliases:
        sentences = [[aliases.get(token, token) for token in sentence] for sentence in sentences]
    words = embeddings.vocabulary(sentences)
    vector_of = {}
    if len(words) > embeddings.DIMENSIONS:
        embed = embeddings.ppmi if embedding == "ppmi" else embeddings.word2vec
        vector_of = dict(zip(words, embed(sentences, words, seed), strict=True))
    word_of = {label: label if is_type[label] else lemma_of(label) for label in is_type}
    vectors = {label: vector_of[word] for label, word in word_of.items() if word in vector_of}
    return Trained(vectors, len(words), lemmatiser is not None)
