"""Counts, lists and commands as they stand in messages."""

from collections.abc import Sequence
from pathlib import Path

DEFAULT_DB = Path("pdev.duckdb")


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """As in `a, b and c`, or `a, b and 7 more`."""
    if most and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def command_line(db: Path, *words: str | Path) -> str:
    """A command on the study `db`, ready to copy: it is quoted in the way that every system's shell takes."""
    typed = map(str, words if db == DEFAULT_DB else (*words, "--db", db))
    return " ".join(["pdevdb", *(word if _is_plain(word) else f'"{word}"' for word in typed)])


def _is_plain(word: str) -> bool:
    return all(letter.isalnum() or letter in "._-:%/\\" for letter in word)
