"""What the user says about the files, beyond what they say themselves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pdevdb.common.choices import several
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database

Scale = tuple[float, float]

_NUMBER = r"[-+]?\d+(?:\.\d+)?"
SCALE = re.compile(rf"\s*({_NUMBER})\s*(?:-|\N{{EN DASH}}|\.\.|to|:)\s*({_NUMBER})\s*")


@dataclass(frozen=True)
class LoadOptions:
    """The options of `pdevdb load`, as they are typed there: scale="1-5", columns=["score=Rating"]."""

    kind: str | None = None
    columns: Sequence[str] | None = None
    lemma: str | None = None
    annotator: str | None = None
    encoding: str | None = None
    scale: str | None = None
    language: str | None = None
    aliases: Path | None = None
    skip_invalid: bool = False
    replace: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", several(self.columns) if self.columns else None)

    def about_files(self) -> list[str]:
        """Those options that change how a file is read."""
        given = {"as": self.kind, "lemma": self.lemma, "annotator": self.annotator}
        given |= {"encoding": self.encoding, "scale": self.scale}
        pairs = [*given.items(), *(("column", column) for column in self.columns or ())]
        return [f"--{name} {value}" for name, value in pairs if value]


def parse_scale(text: str) -> Scale | None:
    found = SCALE.fullmatch(text)
    return (float(found[1]), float(found[2])) if found and float(found[1]) < float(found[2]) else None


def given_scale(option: str | None) -> Scale | None:
    """The scale that --scale names, if it is given."""
    if option and not parse_scale(option):
        raise PdevdbError(f"--scale {option} is not a scale", "Give its lowest and highest rating, as in --scale 1-5.")
    return parse_scale(option or "")


def stored_scale(db: Database) -> Scale | None:
    [(low, high)] = db.execute("SELECT scale_min, scale_max FROM study").fetchall()
    return None if low is None else (low, high)


def scale_text(scale: Scale) -> str:
    return f"{scale[0]:g} to {scale[1]:g}"


def language_code(name: str) -> str:
    from pdevdb.notation.languages import LISTED

    name = name.strip().lower()
    code = next((names[0] for names in LISTED if name in names), re.split("[-_]", name)[0])
    if not re.fullmatch("[a-z]{2,3}", code):
        raise PdevdbError(f"{name!r} is not a language code", "Give --language a code such as en, it, es, nl or hr.")
    return code
