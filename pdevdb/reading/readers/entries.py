"""Entries pasted as text: a number, perhaps a percentage, the definition, and the implicature on the next line."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice

from pdevdb.common.lemmas import first_word
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import LoadError, shown, unreadable
from pdevdb.reading.file_names import lemma_named_by, no_lemma
from pdevdb.reading.limits import MAX_CELL, MAX_ID, MAX_TITLE_ROWS
from pdevdb.reading.readers.published import is_published, read_published
from pdevdb.reading.sources import TEXT_SUFFIXES, Source
from pdevdb.reading.text import plain_path, text_lines, whole_file

_UNNAMED = "?"  # Stands for the lemma while neither the text nor the name of the file has given one.
_PERCENT = r"\(?(?P<percent><?\s*\d+(?:[.,]\d+)?)\s*%\)?"
_START = re.compile(
    rf"(?:pattern\s*)?(?P<id>\d+(?:\.\d+)*[a-z]?)[.:)]?(?:\s+|$|(?=[\[{{]))(?!%)(?:{_PERCENT}\s*)?(?P<rest>.*)", re.I
)
_PERCENT_AT_END = re.compile(rf"(?<![\d.,<(]){_PERCENT}$")
_LABELLED = re.compile(r"(pattern|definition|implicature|example|lemma|verb)s?\s*:\s*(.*)", re.IGNORECASE)
_HEADWORD = re.compile(r"[^\W\d][\w.'-]*(?: [\w'-]+){0,2}")


@dataclass
class _Entry:
    line: int
    lemma: str
    id: str
    percent: str | None = None
    definition: str = ""
    implicature: str = ""
    examples: list[str] = field(default_factory=list)


def read_text(batch: Batch, source: Source, not_a_table: LoadError) -> None:
    """A text file with no known header: entries, a table that needs its columns named, or prose in a folder."""
    lines = [_tidy(line) for line in islice(text_lines(source.path, batch.options.encoding), MAX_TITLE_ROWS)]
    head = list(filter(None, lines))
    has_notation = any(re.search(r"\[\[|\{\w|\] \w+ \[", line) for line in head)
    is_table = any(sum(mark in line for line in head) > 0.9 * len(head) > 1 for mark in "\t;")
    is_text = plain_path(source.path).suffix.lower() in TEXT_SUFFIXES and not (has_notation or is_table)
    bare = [(number, found) for number, found in enumerate(map(_bare_start, lines), 1) if found]
    # In a folder, a numbered list is prose unless it has an entry's percentages or labels.
    is_entry = any(found["percent"] for _, found in bare) or any(line.startswith("Implicature:") for line in head)
    if is_published(head) or (has_notation and any(map(_start, head))):
        read_entries(batch, source)
    elif is_text and bare and (source.named or is_entry):
        cause = "the patterns have no [[ ]] or { }, as happens when they are copied from a web page"
        remedy = "Put each semantic type in [[ ]] and each word that fills a slot in { }: 1 [[Human]] sow {doubt}."
        raise unreadable(str(source.path), cause, remedy, bare[0][0])
    elif source.named or not is_text:
        raise not_a_table
    else:
        batch.note(f"Passed over {source.path}: it is neither a table nor numbered patterns with [[Types]].")


def read_entries(batch: Batch, source: Source) -> None:
    lines = [_tidy(line) for line in whole_file(source.path, batch.options.encoding)]
    if is_published(lines[:MAX_TITLE_ROWS]):
        read_published(batch, source, lines)
        return
    first = next((n for n, line in enumerate(lines) if _start(line)), None)
    if first is None:
        raise unreadable(str(source.path), "no line starts with a pattern's number", "Write: 1 [[Human]] sow [[Seed]]")
    origin = batch.add_origin(str(source.path), source, lines[:first] + [line for line in lines if line[:1] == "#"])
    entries = _entries(batch, origin, lines, lemma_named_by(source.path))
    if any(entry.lemma == _UNNAMED for entry in entries):
        raise LoadError([no_lemma(source.path)])
    entries = [entry for entry in entries if _is_sound(batch, origin, entry)]
    patterns = [(e.line, e.lemma, e.id, e.definition, e.implicature or None, _percent(e)) for e in entries]
    examples = [(e.line, e.lemma, e.id, text) for e in entries for text in e.examples if text]
    batch.stage_rows("pattern", origin, "lemma pattern_id definition implicature percent", patterns)
    batch.stage_rows("pattern_example", origin, "lemma pattern_id text", examples)
    source.read_as.append("entries")
    source.n_rows += len(entries)


def _tidy(line: str) -> str:
    line = unicodedata.normalize("NFC", line).replace("\xa0", " ").strip()
    return "" if line.startswith("```") else line


def _entries(batch: Batch, origin: int, lines: list[str], file_name: str | None) -> list[_Entry]:
    lemma = unicodedata.normalize("NFC", batch.options.lemma or file_name or _UNNAMED)
    filled = [(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]
    entries: list[_Entry] = []
    entry = None
    for index, (number, line) in enumerate(filled):
        labelled = _LABELLED.fullmatch(line)
        label, text = (labelled[1].lower(), labelled[2]) if labelled else ("", line)
        start = _start(line) or _next_bare_start(line, entry)
        is_set_off = not lines[number - 2]
        if label in ("lemma", "verb") or _is_heading(line, [each for _, each in filled[index + 1 : index + 4]], entry):
            lemma, entry = _heading(text), None
        elif start:
            entry = _Entry(number, lemma, start["id"], start["percent"])
            entries.append(entry)
            _define(entry, start["rest"])
        elif entry and not entry.definition and label in ("", "pattern", "definition"):
            entry.line = number
            _define(entry, text)
        elif entry and label == "example":
            entry.examples.append(text)
        elif entry and not entry.implicature and label in ("", "implicature") and "[NO OBJ]" not in line:
            entry.implicature = text
        elif entry and not (label or is_set_off or entry.examples) and line[0].islower() and " " in line:
            entry.implicature += f" {line}"  # It was wrapped.
        elif entries or "[[" in line:
            remedy = (
                "Start a pattern with its number, keep its implicature on one line, and put Example: before an example."
            )
            batch.fault(origin, number, None, f"{shown(line)} is not part of any pattern", remedy)
    return entries


def _start(line: str) -> re.Match[str] | None:
    """A pattern's first line. An implicature may start with a number too, but no bracket then follows at once."""
    found = _START.fullmatch(line)
    opens = found and re.match(r"$|[\[{(]|(?:[\w:]+\s+){1,2}[\[{(]", found["rest"])
    return found if found and (opens or found["percent"] or line[len(found["id"])] in ".:)") else None


def _bare_start(line: str) -> re.Match[str] | None:
    """What may be a pattern's first line without its brackets: a number, and then a type's capital or nothing."""
    found = _START.fullmatch(line)
    return found if found and (not found["rest"] or found["rest"][0].isupper()) else None


def _next_bare_start(line: str, entry: _Entry | None) -> re.Match[str] | None:
    """With the next number and the entry's verb, it is no implicature that happens to start with a number."""
    found = _bare_start(line)
    if found and entry and entry.id.isdecimal() and found["id"] == str(int(entry.id[:9]) + 1):
        return found if f" {_stem(entry.lemma)}" in found["rest"] else None
    return None


def _stem(lemma: str) -> str:
    """A definition may inflect its verb: `carries` for carry, `guida` for guidare."""
    verb = first_word(lemma)
    return verb[: max(2, len(verb) - 3)]


def _is_heading(line: str, following: list[str], entry: _Entry | None) -> bool:
    """A headword stands just above a numbered pattern that has it as the verb, or that starts the numbers again."""
    word = _heading(line)
    start = _start(following[0]) if following else None
    if not (start and _HEADWORD.fullmatch(word)):
        return False
    if entry:
        return (start["id"] == "1" and " " not in word) or (
            _has_verb(word, following) and not word.startswith(entry.lemma)
        )
    return _has_verb(word if " " in word else _stem(word), following)


def _heading(line: str) -> str:
    return re.sub(r"(?:,? \(?(?:verb|v\.?)\)?)?:?$", "", line)


def _has_verb(lemma: str, lines: list[str]) -> bool:
    verb = re.escape(first_word(lemma))
    return bool(re.search(rf"[\]}})]\s+(?:\w+ ){{0,2}}{verb}", " ".join(lines), re.IGNORECASE))


def _define(entry: _Entry, text: str) -> None:
    """Take a definition. On web pages the percentage may follow it, or stand on a line of its own."""
    found = _PERCENT_AT_END.search(text[-20:])
    if found:
        entry.percent, text = found["percent"], text[: -len(found[0])]
    entry.definition = re.sub(r"^(?:pattern|definition)\s*:", "", text, flags=re.IGNORECASE).strip()


def _percent(entry: _Entry) -> float | None:
    """A bound such as <1% is not a share."""
    return float(entry.percent.replace(",", ".")) if entry.percent and "<" not in entry.percent else None


def _is_sound(batch: Batch, origin: int, entry: _Entry) -> bool:
    if not entry.definition:
        cause, remedy = f"pattern {entry.id} has no definition", "Write it after the number."
    elif (_percent(entry) or 0) > 100:
        cause, remedy = f"{entry.percent}% is not a share", "Give a percentage from 0 to 100."
    elif not entry.lemma or max(len(entry.id), len(entry.lemma)) > MAX_ID:
        cause, remedy = f"the lemma and the number must each have 1 to {MAX_ID} characters", "Correct them."
    elif max(map(len, [entry.implicature, *entry.examples])) > MAX_CELL:
        cause, remedy = f"the implicature or an example has more than {MAX_CELL:,} characters", "Shorten it."
    else:
        return True
    batch.fault(origin, entry.line, None, cause, remedy)
    return False
