"""The commands of `pdevdb edit` as methods that return DataFrames. `Study.edit` gives them."""

from dataclasses import dataclass
from pathlib import Path

from pdevdb.api import edit
from pdevdb.api.frames import as_method
from pdevdb.api.history import history, undo


@dataclass
class Edits:
    path: Path

    merge = as_method(edit.merge)
    split = as_method(edit.split)
    add = as_method(edit.add)
    reword = as_method(edit.reword)
    renumber = as_method(edit.renumber)
    retire = as_method(edit.retire)
    keep = as_method(edit.keep)
    pin = as_method(edit.pin)
    apply = as_method(edit.apply)
    history = as_method(history)
    undo = as_method(undo)
