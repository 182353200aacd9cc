"""How a workbook looks: a page of instructions, and a worksheet of KWICs by patterns for each lemma."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pdevdb.output.sheets.asking import Ask
from pdevdb.output.sheets.entries import Entry, Line, Pattern
from pdevdb.output.sheets.instructions import instructions
from pdevdb.output.workbook import MADE_UP, add_worksheet, write_text
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.options import Scale
from pdevdb.reading.sheet_marks import DISPUTE_COLUMNS, EXAMPLE, LEADING_COLUMNS, RATED, REFERENCE, Marks, wording_text

_TITLES, _HEADER, _FIRST_ROW = 0, 1, 2
_TEXT = LEADING_COLUMNS.index("text")
_LEADING_WIDTHS = (9, 10, 12, 56)
_DISPUTE_WIDTHS = (20, 28, 12)
_PATTERN_WIDTH = 28
_POINTS_PER_LINE = 15
_MOST_HEADER_LINES = 16  # A frozen header that is any taller leaves no room for the KWICs.
_TALLEST_ROW = 409  # Excel's limit, in points.
_LONGEST_LIST = 255  # Excel's limit for a list that stands in no cells.


class _Column(NamedTuple):
    heading: str
    width: int
    examples: str = ""


def rated_patterns(ask: Ask, entry: Entry) -> list[Pattern]:
    """Return the patterns that have a column for ratings."""
    if ask.task == "ratings":
        return entry.patterns
    asked = {pattern_id for pattern_ids in ask.to_rate.values() for pattern_id in pattern_ids}
    return [pattern for pattern in entry.patterns if pattern.pattern_id in asked]


class Workbook:
    """One person's workbook. It is not protected, since Excel cannot sort locked cells."""

    def __init__(self, book: Any, asks: Sequence[Ask], scale: Scale | None, made_up: bool) -> None:
        self.book, self.scale, self.made_up = book, scale, made_up
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#CCCCCC"}
        answer = cell | {"locked": False, "bg_color": "#FFF9DB"}
        self.bold = book.add_format({"bold": True})
        self.faint = book.add_format({"italic": True, "font_color": "#666666"})
        self.header = book.add_format(cell | {"bg_color": "#E8EEF4"})
        self.text = book.add_format(cell | {"num_format": "@"})
        self.not_asked = book.add_format(cell | {"bg_color": "#EEEEEE"})
        self.score = book.add_format(answer | {"align": "center"})
        self.typed_text = book.add_format(answer | {"num_format": "@"})  # Or Excel turns 1.10 into 1.1.

        self.instructions = add_worksheet(book, "Instructions")
        self.instructions.set_column(0, 0, 110)
        self.instructions.set_column(1, 1, options={"hidden": True})  # For long lists of ids.
        self.instructions.fit_to_pages(1, 0)
        self.n_listed = 0
        lines = instructions(asks[0].annotator, {ask.task for ask in asks}, scale)
        for row, line in enumerate([*lines, MADE_UP] if made_up else lines):
            write_text(self.instructions, row, 0, line, None if row else self.bold)

    def add(self, ask: Ask, entry: Entry, round: str) -> None:
        # The number keeps long names apart, and the verb `help` from being passed over as a page of instructions.
        sheet = add_worksheet(self.book, f"{len(self.book.worksheets())} {ask.lemma}")
        rated = rated_patterns(ask, entry)
        columns = _columns(ask, entry, rated)
        n_given = len(LEADING_COLUMNS) + (len(DISPUTE_COLUMNS) if ask.task == "decisions" else 0)
        choice = n_given + len(rated)  # The column of the best pattern, or of the decision.
        last_row = _HEADER + len(ask.kwic_ids)

        self._write_titles(sheet, Marks(round, entry.version, ask.task == "changes"), bool(rated), choice + 1)
        self._write_header(sheet, columns)
        for row, kwic_id in enumerate(ask.kwic_ids, _FIRST_ROW):
            for column, text in enumerate((ask.lemma, kwic_id, ask.annotator)):
                write_text(sheet, row, column, text, self.text)
            self._write_line(sheet, row, entry.lines[kwic_id])
            for column, text in enumerate(entry.disputes.get(kwic_id, ()), _TEXT + 1):
                write_text(sheet, row, column, text, self.text)
            _fit_height(sheet, row, [entry.lines[kwic_id].text, *entry.disputes.get(kwic_id, ())])
            for column, pattern in enumerate(rated, n_given):
                is_asked = ask.task == "ratings" or pattern.pattern_id in ask.to_rate[kwic_id]
                sheet.write_blank(row, column, None, self.score if is_asked else self.not_asked)
            for column in (choice, choice + 1):
                sheet.write_blank(row, column, None, self.typed_text)

        if rated and self.scale:
            sheet.data_validation(_FIRST_ROW, n_given, last_row, choice - 1, _on_scale(self.scale))
        # A tie, or an exploitation such as 1.f, may be typed although the list does not have it.
        from_list = {"validate": "list", "source": self._list_of(entry), "show_error": False}
        sheet.data_validation(_FIRST_ROW, choice, last_row, choice, from_list)
        sheet.autofilter(_HEADER, 0, last_row, len(columns) - 1)
        sheet.freeze_panes(_FIRST_ROW, _TEXT + 1)
        sheet.set_selection(_FIRST_ROW, n_given, _FIRST_ROW, n_given)
        sheet.ignore_errors({"number_stored_as_text": "A:XFD"})
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(_HEADER)

    def _write_titles(self, sheet: Any, marks: Marks, has_ratings: bool, stamp_column: int) -> None:
        if has_ratings and self.scale:
            write_text(sheet, _TITLES, 0, "Scale: {:.15g}-{:.15g}".format(*self.scale), self.bold)
        write_text(sheet, _TITLES, _TEXT - 1, marks.round_title, self.bold)
        if self.made_up:
            write_text(sheet, _TITLES, _TEXT, MADE_UP)
        write_text(sheet, _TITLES, stamp_column, marks.stamp, self.faint)

    def _write_header(self, sheet: Any, columns: Sequence[_Column]) -> None:
        height = 2
        for place, (heading, width, examples) in enumerate(columns):
            sheet.set_column(place, place, width)
            if examples and len(heading + examples) <= MAX_CELL:
                sheet.write_rich_string(_HEADER, place, heading, self.faint, examples, self.header)
            else:
                write_text(sheet, _HEADER, place, heading, self.header)
            height = max(height, _n_lines(heading + examples, width))
        sheet.set_row(_HEADER, min(height, _MOST_HEADER_LINES) * _POINTS_PER_LINE)

    def _write_line(self, sheet: Any, row: int, line: Line) -> None:
        text, start, end = line
        if start is None or text[start:end] in ("", text) or len(text) > MAX_CELL:
            write_text(sheet, row, _TEXT, text, self.text)
            return
        pieces = [piece for piece in (text[:start], self.bold, text[start:end], text[end:]) if piece]
        sheet.write_rich_string(row, _TEXT, *pieces, self.text)

    def _list_of(self, entry: Entry) -> list[str] | str:
        """Return the tags to offer, or the hidden cells that hold them if Excel could not take them as they are."""
        tags = [*(pattern.pattern_id for pattern in entry.patterns), "u", "x"]
        if len(",".join(tags)) <= _LONGEST_LIST and all(tag.replace(".", "").isalnum() for tag in tags):
            return tags
        first = self.n_listed + 1
        for tag in tags:
            write_text(self.instructions, self.n_listed, 1, tag)
            self.n_listed += 1
        return f"=Instructions!$B${first}:$B${self.n_listed}"


def _columns(ask: Ask, entry: Entry, rated: Sequence[Pattern]) -> list[_Column]:
    leading = list(map(_Column, LEADING_COLUMNS, _LEADING_WIDTHS))
    others = [_pattern_column(REFERENCE, pattern) for pattern in entry.patterns if pattern not in rated]
    if ask.task == "decisions":
        leading[_TEXT - 1] = _Column("decided_by", 13)
        dispute = map(_Column, DISPUTE_COLUMNS, _DISPUTE_WIDTHS)
        return [*leading, *dispute, _Column("decision", 12), _Column("reason", 30), *others]
    ratings = [_pattern_column(RATED, pattern) for pattern in rated]
    return [*leading, *ratings, _Column("best", 12), _Column("comment", 30), *others]


def _pattern_column(lead: str, pattern: Pattern) -> _Column:
    # With a second line, all of the first is the id, even one such as `1 (a)`.
    heading = f"{lead}{pattern.pattern_id}\n{wording_text(pattern.definition, pattern.implicature)}"
    return _Column(heading, _PATTERN_WIDTH, "".join(EXAMPLE + example for example in pattern.examples))


def _n_lines(text: str, width: int) -> int:
    return sum(len(paragraph) // width + 1 for paragraph in text.split("\n"))


def _fit_height(sheet: Any, row: int, texts: Sequence[str]) -> None:
    """Make room for the KWIC and the cells after it, since not every spreadsheet does so itself."""
    widths = (_LEADING_WIDTHS[_TEXT], *_DISPUTE_WIDTHS)
    n_lines = max(map(_n_lines, texts, widths))
    if n_lines > 1:
        sheet.set_row(row, min(n_lines * _POINTS_PER_LINE, _TALLEST_ROW))


def _on_scale(scale: Scale) -> dict[str, object]:
    low, high = scale
    is_whole = low.is_integer() and high.is_integer() and high - low > 1
    number = "whole number" if is_whole else "number"
    return {
        "validate": "integer" if is_whole else "decimal",
        "criteria": "between",
        "minimum": low,
        "maximum": high,
        "error_title": "Not on the scale",
        "error_message": f"Give a {number} from {low:g} to {high:g}, or leave the cell empty.",
    }
