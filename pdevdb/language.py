"""What depends on the study's language: lemmas of words, and the steps that work on English only."""

from functools import lru_cache
from typing import TYPE_CHECKING

from pdevdb.errors import PdevdbError

if TYPE_CHECKING:  # the process that trains vectors does without DuckDB
    from pdevdb.store import Database

_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}  # where they are not the usual ones


def language_of(db: "Database") -> str:
    return str(db.value("SELECT language FROM study"))


def is_english(db: "Database") -> bool:
    return language_of(db) == "en"


def require_english(db: "Database", step: str, remedy: str = "") -> None:
    if not is_english(db):
        raise PdevdbError(f"{step} works on English only, and this study's language is {language_of(db)!r}", remedy)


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
