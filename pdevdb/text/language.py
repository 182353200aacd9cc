"""The lemma of a word and the words of a lemma, in any language that has a word list."""

from functools import lru_cache

_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}  # where they are not the usual ones


@lru_cache(maxsize=1 << 16)
def lemmatise(language: str, form: str) -> str:
    """Return a word's lemma in lower case; in a language without a word list, the word itself."""
    return (_look_up(language, form.lower()) or form).lower()


def has_word_list(language: str) -> bool:
    return _look_up(language, "a") is not None


def listed_forms(language: str, word: str) -> set[str]:
    """Return the forms that the language's word list has for a word, in lower case."""
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

    if not has_word_list(language):
        return set()
    lemma_of = DEFAULT_DICTIONARY_FACTORY.get_dictionary(_SIMPLEMMA_CODES.get(language, language))
    spellings = (word, word.capitalize())  # German nouns
    return {form.lower() for form, lemma in lemma_of.items() if lemma in spellings}


def _look_up(language: str, word: str) -> str | None:
    import simplemma

    try:
        return simplemma.lemmatize(word, _SIMPLEMMA_CODES.get(language, language))
    except ValueError:
        return None
