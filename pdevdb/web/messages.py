"""Read the JSON that the page sends. Anything of another shape is a bad request."""

import re
from types import UnionType
from typing import Any

from werkzeug.exceptions import BadRequest

from pdevdb.api.tagging import EXPLOITATIONS, Pattern, PatternChange, Tag, TagChange

_TEXT = str | None


def field(message: Any, name: str, kind: type | UnionType) -> Any:
    if not isinstance(message, dict) or not isinstance(message.get(name), kind):
        raise BadRequest(f"The field {name} is missing or wrong.")
    return message.get(name)


def items(message: Any, name: str, kind: type) -> list[Any]:
    return [field({name: item}, name, kind) for item in field(message, name, list)]


def tab(message: Any) -> str:
    name: str = field(message, "tab", str)
    if not re.fullmatch("[0-9a-f]{1,32}", name):
        raise BadRequest("That is no tab's name.")
    return name


def tags(message: Any) -> dict[str, str | None]:
    return {field(tag, "kwic_id", str): field(tag, "pattern_id", _TEXT) for tag in items(message, "tags", dict)}


def tag_changes(message: Any) -> list[TagChange]:
    """Return a change for each line of each step. A step that tags a group has many lines."""
    return [
        TagChange(
            step=field(change, "step", int),
            seen=field(change, "seen", int),
            kwic_id=field(line, "kwic_id", str),
            before=[Tag(field(tag, "pattern_id", str), _exploitation(tag)) for tag in items(line, "before", dict)],
            after=[(_pattern(tag), _exploitation(tag)) for tag in items(line, "after", dict)],
            is_undo=field(change, "is_undo", bool),
        )
        for change in items(message, "changes", dict)
        for line in items(change, "lines", dict)
    ]


def pattern_change(message: Any) -> PatternChange:
    before = field(message, "before", dict | None)
    return PatternChange(
        step=field(message, "step", int),
        seen=field(message, "seen", int),
        before=None if before is None else _pattern(before),
        after=_pattern(field(message, "after", dict)),
        is_draft=field(message, "is_draft", bool),
    )


def _pattern(shown: Any) -> Pattern:
    return Pattern(
        field(shown, "pattern_id", str), field(shown, "definition", _TEXT), field(shown, "implicature", _TEXT)
    )


def _exploitation(tag: Any) -> str | None:
    name: str | None = field(tag, "exploitation", _TEXT)
    if name not in (None, *EXPLOITATIONS.values()):
        raise BadRequest("That is no exploitation.")
    return name
