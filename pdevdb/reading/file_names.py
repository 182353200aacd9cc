"""The lemma of a file that names none: its own name, without what copying and downloading add."""

import re
import unicodedata
from pathlib import Path

from pdevdb.reading.faults import Fault, readable_name
from pdevdb.reading.text import plain_path

_COPY = "(?:copy|copie|copia|cópia|kopie|kopia|kopija|kópia|копия)"
# `answer (1)` from a browser, `answer - Copy (2)` from Windows, `answer copy 2` from macOS, `Copy of answer` online.
_COPY_MARKS = re.compile(
    rf"^(?:{_COPY} (?:of|de|di|von|van) )+"
    rf"|(?<=\S)(?: ?\(\d+\)| ?\[\d+\]|(?: -)? {_COPY}(?: \d+)?| \((?:\w+ )?{_COPY}(?: \d+)?\))+$",
    re.IGNORECASE,
)
_TYPE = re.compile(r"\.(?:csv|tsv|txt|xlsx?)$", re.IGNORECASE)  # A second ending, as in answer.tsv.txt.
_NOT_IN_A_LEMMA = re.compile(r"[\d()\[\]{}\\,+=#]")


def lemma_named_by(path: Path) -> str | None:
    """Return the lemma that a file's name gives; None for a name such as `export 2024-05`."""
    name = unicodedata.normalize("NFC", readable_name(plain_path(path).stem))
    name = _TYPE.sub("", _COPY_MARKS.sub("", name)).strip()
    return None if not name or _NOT_IN_A_LEMMA.search(name) else name


def no_lemma(path: Path) -> Fault:
    cause = "the file names no lemma, and its own name is not one"
    remedy = "Give the lemma with --lemma, or name the file after it."
    return Fault(readable_name(str(path)), None, None, cause, remedy)
