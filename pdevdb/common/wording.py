"""Counts, lists and commands as they stand in messages."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

DEFAULT_DB = Path("pdev.duckdb")

Mark = Callable[[str], str]  # Sets off a lemma in a sentence, so that a page can make it a link.


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """As in `a, b and c`, or `a, b and 7 more`."""
    if most and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def command_line(db: Path, *words: str | Path) -> str:
    """Return a command on the study `db`, ready to copy."""
    typed = words if db == DEFAULT_DB else (*words, "--db", db)
    return " ".join(["pdevdb", *map(quoted_for_shell, typed)])


def quoted_for_shell(word: str | Path) -> str:
    """Return the word in the double quotes that every system's shell takes, unless one would act on it even there."""
    text = word.as_posix() if isinstance(word, Path) else word
    if _is_plain(text):
        return text
    is_active = any(mark in text for mark in ('"', "$", "`", "!", "\\\\")) or text.endswith("\\")
    return shlex.quote(text) if is_active else f'"{text}"'


def _is_plain(word: str) -> bool:
    return bool(word) and all(letter.isalnum() or letter in "._-:%/" for letter in word)
