"""What the user says about the files, beyond what they say themselves."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pdevdb.common.choices import check_choice, several
from pdevdb.common.errors import PdevdbError
from pdevdb.reading.limits import MAX_ID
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
    group: str | None = None
    encoding: str | None = None
    scale: str | None = None
    language: str | None = None
    aliases: Path | None = None
    skip_invalid: bool = False
    replace: bool = False
    missing: Sequence[str] = ()
    unlisted: str | None = None
    unclassified: Sequence[str] = ()
    real_pattern: Sequence[str] = ()
    sample: int | None = None
    round: str | None = None
    keep_dropped: bool = False
    why: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", several(self.columns) if self.columns else None)
        for name in ("missing", "unclassified", "real_pattern"):
            object.__setattr__(self, name, _as_texts(getattr(self, name)))
        if self.round is not None:
            object.__setattr__(self, "round", _round_name(self.round))
        check_choice("--unlisted value", self.unlisted, ["lowest"])
        if self.sample is not None and not self.is_corpus:
            raise PdevdbError("Only a corpus can be sampled", "Add --as corpus, or leave out --sample.")
        if self.sample is not None and not (isinstance(self.sample, int) and self.sample > 0):
            raise PdevdbError(f"A sample cannot have {self.sample!r} lines", "Give a whole number, such as 250.")

    @property
    def is_corpus(self) -> bool:
        return (self.kind or "").strip().lower() == "corpus"

    @property
    def acts_without_files(self) -> bool:
        """Whether an option corrects the study's scale, or says what one of its labels means."""
        return bool(self.scale or self.unclassified or self.real_pattern)

    def about_files(self) -> list[str]:
        """Those options that change how a file is read."""
        given = {"as": self.kind, "lemma": self.lemma, "annotator": self.annotator, "group": self.group}
        given |= {"encoding": self.encoding, "scale": self.scale, "unlisted": self.unlisted}
        given |= {"sample": str(self.sample or "")}
        repeated = {"column": self.columns or (), "missing": self.missing}
        repeated |= {"unclassified": self.unclassified, "real-pattern": self.real_pattern}
        pairs = [(name, value) for name, values in repeated.items() for value in values]
        return [f"--{name} {value}" for name, value in [*given.items(), *pairs] if value]


def _round_name(given: object) -> str:
    [name] = _as_texts([given])
    if not name or not name.isprintable() or len(name) > MAX_ID:
        raise PdevdbError(f"{name[:MAX_ID]!r} cannot be a round's name", "Give a short one, as in --round 2.")
    return name


def _as_texts(given: Sequence[object] | float | None) -> tuple[str, ...]:
    """Return a repeatable option's values. In Python, one value may stand alone, and may be a number."""
    if given is None:
        return ()
    values = [given] if isinstance(given, str | int | float) else given
    return tuple(unicodedata.normalize("NFC", str(value)).strip() for value in values)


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
