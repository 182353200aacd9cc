"""What a workbook says about itself, in its titles and headings. `sheet` writes these, and `load` reads them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

LEADING_COLUMNS = ("lemma", "kwic_id", "annotator", "text")
DISPUTE_COLUMNS = ("choices", "raters' comments", "likeliest")  # Shown to whoever decides, and not read back.
RATED = "Pattern "  # Starts the heading of a pattern that is to be rated.
REFERENCE = "For reference: "  # Starts that of a pattern which is only shown.
EXAMPLE = "\ne.g. "
NO_WORDING = "(no definition)"

_ROUND = re.compile(r"round: *(\S.{0,199})", re.IGNORECASE)
_STAMP = re.compile(r"pdevdb entry version (\d{1,9})(, changes only)?")


@dataclass(frozen=True)
class Marks:
    """What stands above a worksheet's header."""

    round: str | None = None
    version: int | None = None  # Of the entry that it shows.
    is_partial: bool = False  # Whether it asks only for what edits have made necessary.

    @property
    def round_title(self) -> str:
        return f"Round: {self.round}"

    @property
    def stamp(self) -> str:
        return f"pdevdb entry version {self.version}" + (", changes only" if self.is_partial else "")


def read_marks(titles: Sequence[str]) -> Marks:
    round = next((found[1] for found in map(_ROUND.fullmatch, titles) if found), None)
    stamp = next(filter(None, map(_STAMP.fullmatch, titles)), None)
    return Marks(round, int(stamp[1]), bool(stamp[2])) if stamp else Marks(round)


def wording_text(definition: str | None, implicature: str | None) -> str:
    """Return a pattern's wording as it stands in a heading, under the line with its id."""
    return "\n".join(filter(None, [definition, implicature])) or NO_WORDING


def reference_in(heading: str) -> str | None:
    """Return the pattern that a column shows without asking for ratings."""
    first_line = heading.partition("\n")[0].strip()
    return first_line.removeprefix(REFERENCE) if first_line.startswith(REFERENCE) else None
