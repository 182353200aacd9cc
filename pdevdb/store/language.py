"""The study's language, and the guard for steps that work on English only."""

from pdevdb.common.errors import PdevdbError
from pdevdb.store.database import Database


def language_of(db: Database) -> str:
    return str(db.value("SELECT language FROM study"))


def is_english(db: Database) -> bool:
    return language_of(db) == "en"


def require_english(db: Database, step: str, remedy: str = "") -> None:
    if not is_english(db):
        raise PdevdbError(f"{step} works on English only, and this study's language is {language_of(db)!r}", remedy)
