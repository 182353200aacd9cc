"""The lemma of a word, in any language that has a word list."""

from functools import lru_cache

_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}  # where they are not the usual ones


@lru_cache(maxsize=1 << 16)
def lemmatise(language: str, form: str) -> str:
    """A word's lemma in lower case; in a language without a word list, the word itself."""
    return (_look_up(language, form.lower()) or form).lower()


def has_word_list(language: str) -> bool:
    return _look_up(language, "a") is not None


def _look_up(language: str, word: str) -> str | None:
    import simplemma

    try:
        return simplemma.lemmatize(word, _SIMPLEMMA_CODES.get(language, language))
    except ValueError:
        return None
