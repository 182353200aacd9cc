"""The first page of a workbook."""

from collections.abc import Collection

from pdevdb.reading.options import Scale

_RATE = """\
In each yellow cell under a pattern, rate how well the pattern describes the word in that line.
The scale runs from {low:g} (not at all) to {high:g} (exactly).
Rate each pattern on its own. Several may fit a line, or none."""
_CHANGES = """\
Some patterns have changed, and only what those changes touch is asked. Leave the grey cells empty.
Where you leave a cell empty, any earlier answer of yours stands."""
_BEST = """\
Under 'best', pick the best pattern from the list, or type its id. For a tie write 1, 3.
If none fits write u; if it is not this word, x."""
_DECIDE = """\
The annotators chose differently on these lines. The least sure come first.
Under 'decision', pick one pattern from the list, or type its id. If none fits write u; if it is not this word, x.
'likeliest' is a model's estimate from the choices, with its chance of being right."""
_ALWAYS = """\
An empty cell is no answer, so you can hand the workbook in before it is finished.
You can sort and filter the lines with the arrows in the headings. Please change nothing but the yellow cells."""


def instructions(annotator: str, tasks: Collection[str], scale: Scale | None) -> list[str]:
    """Return the lines of the page, its title first. There is a scale if any ratings are asked for."""
    is_adjudication = "decisions" in tasks
    title = "Adjudication" if is_adjudication else "Rating" if scale else "Tagging"
    parts = [
        f"{title} sheet for {annotator}\n",
        "Each worksheet is one word. A row is a corpus line, and the word's patterns stand in the headings.",
    ]
    if "changes" in tasks:
        parts.append(_CHANGES)
    if scale:
        parts.append(_RATE.format(low=scale[0], high=scale[1]))
    parts += [_DECIDE if is_adjudication else _BEST, _ALWAYS]
    return "\n".join(parts).splitlines()
