"""The pattern notation of Corpus Pattern Analysis: read it, write it, and turn it into corpus tokens."""

from pdevdb.notation.brackets import MAX_DEPTH, MAX_LENGTH
from pdevdb.notation.corpus import corpus_tokens
from pdevdb.notation.definition import parse_definition
from pdevdb.notation.model import Definition, Label, NotationError, Slot, normalise_label
from pdevdb.notation.writer import write_definition

__all__ = [
    "MAX_DEPTH",
    "MAX_LENGTH",
    "Definition",
    "Label",
    "NotationError",
    "Slot",
    "corpus_tokens",
    "normalise_label",
    "parse_definition",
    "write_definition",
]
