"""How a rating workbook looks: a page of instructions, and a worksheet of KWICs by patterns for each lemma."""

from dataclasses import dataclass
from typing import Any

from pdevdb.output.workbook import MADE_UP, add_worksheet, write_text
from pdevdb.reading.options import Scale

_LEADING_COLUMNS = {"lemma": 10, "kwic_id": 8, "annotator": 10, "text": 60}  # With their widths.
_PATTERN_WIDTH = 24
_POINTS_PER_LINE = 15
_INSTRUCTIONS = """\
Rating sheet for {annotator}

Each worksheet is one word. A row is a corpus line, and a column is one of the word's patterns.
In each yellow cell, rate how well the pattern describes the word in that line.
The scale runs from {low:g} (not at all) to {high:g} (exactly).
Rate each pattern on its own. Several may fit a line, or none.
Under 'best', give the id of the best pattern. For a tie write 1, 3. If none fits write u; if it is not this word, x.
An empty cell is no rating, so you can hand the workbook in before it is finished.
The other cells are locked, without a password, to keep the ids as they are."""


@dataclass(frozen=True)
class Entry:
    lemma: str
    patterns: list[dict[str, Any]]
    kwics: list[dict[str, Any]]


class Sheet:
    """One annotator's workbook."""

    def __init__(self, workbook: Any, annotator: str, scale: Scale, made_up: bool) -> None:
        self.workbook, self.annotator, self.scale, self.made_up = workbook, annotator, scale, made_up
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#CCCCCC"}
        answer = cell | {"locked": False, "bg_color": "#FFF9DB"}
        self.bold = workbook.add_format({"bold": True})
        self.header = workbook.add_format(cell | {"bg_color": "#E8EEF4"})
        self.text = workbook.add_format(cell | {"num_format": "@"})
        self.score = workbook.add_format(answer | {"align": "center"})
        self.typed_text = workbook.add_format(answer | {"num_format": "@"})  # Or Excel turns 1.10 into 1.1.

        instructions = add_worksheet(workbook, "Instructions")
        text = _INSTRUCTIONS.format(annotator=annotator, low=scale[0], high=scale[1])
        for row, line in enumerate([*text.splitlines(), *[MADE_UP] * made_up]):
            write_text(instructions, row, 0, line, None if row else self.bold)

    def add(self, number: int, entry: Entry) -> None:
        # The number keeps long names apart, and the verb `help` from being passed over as a page of instructions.
        worksheet = add_worksheet(self.workbook, f"{number} {entry.lemma}")
        write_text(worksheet, 0, 0, "Scale: {:.15g}-{:.15g}".format(*self.scale), self.bold)
        if self.made_up:
            write_text(worksheet, 0, 3, MADE_UP)
        self._write_header(worksheet, entry)
        first, best = len(_LEADING_COLUMNS), len(_LEADING_COLUMNS) + len(entry.patterns)
        for row, kwic in enumerate(entry.kwics, 2):
            for column, text in enumerate((entry.lemma, kwic["kwic_id"], self.annotator)):
                write_text(worksheet, row, column, text, self.text)
            self._write_kwic(worksheet, row, first - 1, kwic)
            for column in range(first, best + 2):
                worksheet.write_blank(row, column, None, self.score if column < best else self.typed_text)
        worksheet.data_validation(2, first, len(entry.kwics) + 1, best - 1, self._validation())
        worksheet.freeze_panes(2, first)
        worksheet.set_selection(2, first, 2, first)
        worksheet.ignore_errors({"number_stored_as_text": "A:XFD"})
        worksheet.protect("", {"format_columns": True, "format_rows": True})

    def _write_header(self, worksheet: Any, entry: Entry) -> None:
        # With a second line, all of the first is the id, even one such as `1 (a)`.
        patterns = [
            f"Pattern {each['pattern_id']}\n"
            + ("\n".join(filter(None, [each["definition"], each["implicature"]])) or "(no definition)")
            for each in entry.patterns
        ]
        widths = _LEADING_COLUMNS | dict.fromkeys(patterns, _PATTERN_WIDTH) | {"best": 12, "comment": 30}
        for column, (title, width) in enumerate(widths.items()):
            worksheet.set_column(column, column, width)
            write_text(worksheet, 1, column, title, self.header)
        # A frozen header that is too tall would leave no room for the lines.
        height = max(sum(len(line) // (_PATTERN_WIDTH - 3) + 1 for line in text.splitlines()) for text in patterns)
        worksheet.set_row(1, min(height, 14) * _POINTS_PER_LINE)

    def _write_kwic(self, worksheet: Any, row: int, column: int, kwic: dict[str, Any]) -> None:
        text, start, end = kwic["text"], kwic["target_start"], kwic["target_end"]
        write_text(worksheet, row, column, text, self.text)
        if start is not None and text[start:end] not in ("", text):
            pieces = [piece for piece in (text[:start], self.bold, text[start:end], text[end:]) if piece]
            worksheet.write_rich_string(row, column, *pieces, self.text)

    def _validation(self) -> dict[str, object]:
        low, high = self.scale
        whole = low.is_integer() and high.is_integer() and high - low > 1
        return {
            "validate": "integer" if whole else "decimal",
            "criteria": "between",
            "minimum": low,
            "maximum": high,
            "error_title": "Not on the scale",
            "error_message": f"Give a {'whole ' * whole}number from {low:g} to {high:g}, or leave the cell empty.",
        }
