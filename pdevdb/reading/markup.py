"""The marks that corpus tools leave in a line: around its target, and between its sentences."""

import re
import unicodedata

from pdevdb.reading.cell_sql import clean

_NAMES = "(?:coll|kwic|head|target|node|hit|b|strong|mark)"
_OPEN = rf"<{_NAMES}(?: [^<>]*)?>"
_CLOSE = f"</{_NAMES}>"
# Each word of a target such as `gave up` may have its own marks. These patterns serve both Python and DuckDB.
MARKED_LINE = rf"(?s)^(.*?){_OPEN}(.*?{_CLOSE}(?:\s*{_OPEN}.*?{_CLOSE})*)(.*)$"
_TARGET_MARK = f"{_OPEN}|{_CLOSE}"
_GLUE = r"\s*<g ?/>\s*"  # It stands where the text had no space.
_SENTENCE_MARK = r"\s*(?:</?[sp]>\s*)+"


def split_at_target(text: str) -> list[str] | None:
    """Return what stands before, within and after the marks of the target; None if it has none."""
    found = re.match(MARKED_LINE, text)
    return list(found.groups()) if found else None


def tidy(text: str) -> str:
    """Return one cell as a load would store it, for lines that are streamed past the study."""
    if "<" in text:
        text = re.sub(f"{_TARGET_MARK}|{_GLUE}", "", text)
        text = re.sub(_SENTENCE_MARK, " ", text)
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def without_marks(cell: str) -> str:
    """Return SQL for the text without any marks. The spaces around it stay."""
    unmarked = f"regexp_replace({cell}, '{_TARGET_MARK}|{_GLUE}', '', 'g')"
    return f"if(contains({cell}, '<'), regexp_replace({unmarked}, '{_SENTENCE_MARK}', ' ', 'g'), {cell})"


def tidied(cell: str) -> str:
    """Return SQL for what `tidy` gives; NULL if that is empty."""
    return clean(without_marks(cell))


def marked_parts(cell: str) -> list[str]:
    """Return SQL for the three parts that `split_at_target` gives. They are empty if no target is marked."""
    return [f"regexp_extract({cell}, '{MARKED_LINE}', {number})" for number in (1, 2, 3)]
