"""Entries as JSON in OASIS's Data Model for Lexicography (DMLex) 1.0.

DMLex has no field for a pattern or its share. So a pattern is a sense, whose notation, implicature and share are
definitions of three types that the file declares.
"""

import json
from typing import Any
from urllib.parse import quote

from pdevdb.output.publishing.dictionary import MADE_UP, Dictionary, Entry, Example, Pattern

_DEFINITION_TYPES = {
    "implicature": "What the pattern means.",
    "pattern": "The pattern in the notation of Corpus Pattern Analysis.",
    "share": "The pattern's percentage of the headword's uses, with its 95% interval where there is one.",
}
_LABELS = {"phrasal": "A phrasal verb.", "idiom": "An idiom."}


def as_dmlex(dictionary: Dictionary) -> str:
    resource = {
        "title": f"{dictionary.title}. {MADE_UP}" if dictionary.made_up else dictionary.title,
        "langCode": dictionary.language,
        "entries": _entries(dictionary.entries),
        "definitionTypeTags": _tags(_DEFINITION_TYPES),
        "labelTags": _tags(_LABELS),
        "partOfSpeechTags": _tags({"verb": "A verb."}),
    }
    return json.dumps(resource, ensure_ascii=False, indent=1) + "\n"


def _tags(descriptions: dict[str, str]) -> list[dict[str, str]]:
    return [{"tag": tag, "description": description} for tag, description in descriptions.items()]


def _entries(entries: list[Entry]) -> list[dict[str, Any]]:
    """DMLex tells entries with one headword apart by their homograph numbers."""
    homographs: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        homographs.setdefault(entry.headword, []).append(_entry(entry))
    for group in homographs.values():
        if len(group) > 1:
            for number, written in enumerate(group, 1):
                written["homographNumber"] = str(number)
    return [written for group in homographs.values() for written in group]


def _entry(entry: Entry) -> dict[str, Any]:
    entry_id = quote(entry.lemma, safe="")  # It then has no slash, so the senses' ids are unique.
    return {
        "id": entry_id,
        "headword": entry.headword,
        "partsOfSpeech": ["verb"] if entry.is_verb else [],
        "senses": [_sense(f"{entry_id}/{pattern.id}", pattern) for pattern in entry.patterns],
    }


def _sense(sense_id: str, pattern: Pattern) -> dict[str, Any]:
    share = f"{pattern.share} ({pattern.interval})" if pattern.interval else pattern.share
    texts = {"implicature": pattern.implicature, "pattern": pattern.definition, "share": share}
    if pattern.implicature == pattern.definition:  # A sense may not have one text twice.
        del texts["implicature"]
    return {
        "id": sense_id,
        "indicator": pattern.id,
        "labels": [pattern.flag] if pattern.flag else [],
        "definitions": [{"definitionType": kind, "text": text} for kind, text in texts.items() if text],
        "examples": [_example(example) for example in pattern.examples],
    }


def _example(example: Example) -> dict[str, Any]:
    written: dict[str, Any] = {"text": example.text}
    if example.target_end is not None:
        written["headwordMarkers"] = [{"startIndex": example.target_start, "endIndex": example.target_end}]
    if example.reference:
        written["sourceElaboration"] = example.reference
    return written
