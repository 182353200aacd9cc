"""Senseval and SemEval key files: a line has an item, an instance, senses with optional weights, and a !! comment."""

import math
import re
from typing import NamedTuple

from pdevdb.common.wording import counted
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import shown, unreadable
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.options import Scale, scale_text
from pdevdb.reading.sources import Source
from pdevdb.reading.text import whole_file

_NO_SENSE = {"U": "unclassified", "P": "not_this_verb"}  # unassignable, and a proper noun
_SENSE_KEY = re.compile(r"(?:wn:)?(.+)%([1-5]):")
_PARTS_OF_SPEECH = dict(zip("12345", "nvara", strict=True))
_PLACE_IN_TEXT = re.compile(r"(?:\w+\.)?d\d+\.s\d+\.t\d+")  # An all-words task's instance, which names no lemma.
_FORM = "Write the lemma, the instance and its senses, as in: sow.v sow.1 plant/0.7 spread/0.3"


class _Answer(NamedTuple):
    line: int
    lemma: str | None
    kwic_id: str
    weights: dict[str, float | None]  # by sense
    comment: str


class _BadLine(ValueError):
    """Its arguments are the cause and the remedy."""


def read_key(batch: Batch, source: Source) -> None:
    """Stage the senses as best patterns; or, with --scale, their weights as ratings."""
    name = str(source.path)
    lines = whole_file(source.path, batch.options.encoding)
    if not any(map(str.strip, lines)):
        raise unreadable(name, "the file is empty", "Save or export it again, or move it away.")
    if lines[0].startswith("-----"):  # a certificate's key has the same suffix
        raise unreadable(name, "this is not a Senseval key", "Move it out of the folder.")
    origin = batch.add_origin(name, source)
    scale = batch.given_scale
    answers = []
    for number, line in enumerate(lines, 1):
        try:
            answers += _answers(number, line, batch.options.lemma, scale)
        except _BadLine as error:
            batch.fault(origin, number, None, *error.args)
    n_nameless = sum(not answer.lemma for answer in answers)
    if n_nameless:
        batch.note(f"Passed over {counted(n_nameless, 'line')} of {name} without a sense key to show the lemma.")
    source.read_as.append("key")
    source.n_rows += len(answers) - n_nameless
    annotator = batch.options.annotator or re.sub(r"(?i)(\.(key|txt|gz))+$", "", source.path.name)
    _stage(batch, origin, annotator, [answer for answer in answers if answer.lemma])


def _answers(number: int, line: str, given_lemma: str | None, scale: Scale | None) -> list[_Answer]:
    """Return the line's answer, if it has one."""
    data, _, comment = line.partition("!!")
    fields = data.split()
    if not fields or line.startswith("#"):
        return []
    if any(len(field) > MAX_ID or not field.isprintable() for field in fields):
        raise _BadLine(f"a field has hidden characters, or more than {MAX_ID}", _FORM)
    lacks_item = len(fields) > 1 and (_SENSE_KEY.match(fields[1]) or _is_place_and_tag(fields))
    item, instance, *senses = ["", *fields] if lacks_item else [*fields, ""][: max(len(fields), 2)]
    if not senses:
        raise _BadLine("the line has no sense", _FORM)
    weights = dict(_weighted(sense, scale) for sense in senses)
    names_lemma = item and not _PLACE_IN_TEXT.fullmatch(instance)
    lemma = item if names_lemma else _lemma_of_keys(list(weights)) or given_lemma
    return [_Answer(number, lemma, instance, weights, comment.strip())]


def _is_place_and_tag(fields: list[str]) -> bool:
    return bool(_PLACE_IN_TEXT.fullmatch(fields[0])) and not _PLACE_IN_TEXT.fullmatch(fields[1])


def _weighted(field: str, scale: Scale | None) -> tuple[str, float | None]:
    sense, slash, typed = field.partition("/")
    if not slash:
        return sense, None
    try:
        weight = float(typed)
    except ValueError:
        weight = math.nan
    if not (sense and 0 <= weight < math.inf):
        raise _BadLine(f"{shown(field)} is not a sense with its weight", _FORM)
    if scale and sense not in _NO_SENSE and not scale[0] <= weight <= scale[1]:
        remedy = "Correct it, or leave out --scale if the weights are no ratings."
        raise _BadLine(f"the weight of {shown(field)} is not from {scale_text(scale)}", remedy)
    return sense, weight


def _lemma_of_keys(senses: list[str]) -> str | None:
    for sense in senses:
        key = _SENSE_KEY.match(sense)
        if key:
            return f"{key[1]}.{_PARTS_OF_SPEECH[key[2]]}"
    return None


def _stage(batch: Batch, origin: int, annotator: str, answers: list[_Answer]) -> None:
    choices: list[tuple[object, ...]] = []
    weights: list[tuple[object, ...]] = []
    comments: list[tuple[object, ...]] = []
    for answer in answers:
        ids = (answer.line, answer.lemma, answer.kwic_id, annotator)
        weighted = {s: weight for s, weight in answer.weights.items() if weight is not None and s not in _NO_SENSE}
        weights += [(*ids, sense, weight) for sense, weight in weighted.items()]
        if not (weighted and batch.given_scale):
            choices += [(*ids, sense) for sense in _best(answer.weights)]
        if answer.comment:
            comments.append((*ids, "comment", answer.comment))
    columns = "lemma kwic_id annotator"
    batch.stage_rows("best_pattern", origin, f"{columns} pattern_id", choices)
    batch.stage_rows("extra_value", origin, f"{columns} name value", comments)
    if weights and batch.given_scale:
        if batch.declare_scale(origin, batch.given_scale):
            batch.stage_rows("rating", origin, f"{columns} pattern_id score", weights)
    elif weights:
        cells = [(*row[:-1], "weight", f"{row[-1]:g}") for row in weights]
        batch.stage_rows("extra_value", origin, f"{columns} pattern_id name value", cells)
        batch.note(
            f"In {batch.origins[origin].name}, a line's heaviest senses are its best patterns. "
            "If the weights are ratings, give their scale, as in --scale 1-5 --unlisted lowest."
        )


def _best(weights: dict[str, float | None]) -> list[str]:
    """Return the heaviest senses. U and P count only where no sense is as heavy."""
    filled = {sense: 1.0 if weight is None else weight for sense, weight in weights.items()}
    heaviest = [sense for sense, weight in filled.items() if weight == max(filled.values())]
    senses = [sense for sense in heaviest if sense not in _NO_SENSE]
    return senses or [_NO_SENSE[min(heaviest)]]
