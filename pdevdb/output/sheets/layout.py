"""How a workbook looks: a page of instructions, and a worksheet of KWICs by patterns for each lemma."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from pdevdb.output.cells import BOLD, EMPTY, FAINT, PLAIN, Cell, blank_cell, excel_length, mixed_cell, text_cell
from pdevdb.output.sheets.asking import Ask
from pdevdb.output.sheets.entries import Entry, Line, Pattern
from pdevdb.output.sheets.instructions import instructions
from pdevdb.output.workbook import MADE_UP, Book, Row
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.options import Scale
from pdevdb.reading.sheet_marks import DISPUTE_COLUMNS, EXAMPLE, LEADING_COLUMNS, RATED, REFERENCE, Marks, wording_text

_HEADER, _FIRST_ROW = 1, 2  # The titles stand above them.
_TEXT = LEADING_COLUMNS.index("text")
_LEADING_WIDTHS = (9, 14, 12, 56)  # The id of a line from a corpus has 12 characters.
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

    def __init__(self, asks: Sequence[Ask], scale: Scale | None, made_up: bool) -> None:
        self.scale, self.made_up = scale, made_up
        self.book = book = Book()
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#CCCCCC"}
        answer = cell | {"locked": False, "bg_color": "#FFF9DB"}
        self.faint = book.add_style({"italic": True, "font_color": "#666666"})
        self.header = book.add_style(cell | {"bg_color": "#E8EEF4"})
        self.text = book.add_style(cell | {"num_format": "@"})
        self.not_asked = blank_cell(book.add_style(cell | {"bg_color": "#EEEEEE"}))
        self.score = blank_cell(book.add_style(answer | {"align": "center"}))
        self.typed_text = blank_cell(book.add_style(answer | {"num_format": "@"}))  # Or Excel turns 1.10 into 1.1.

        self.first_page = book.add_worksheet("Instructions")
        self.first_page.set_column(0, 0, 110)
        self.first_page.set_column(1, 1, options={"hidden": True})
        self.first_page.fit_to_pages(1, 0)
        self.instructions = instructions(asks[0].annotator, {ask.task for ask in asks}, scale)
        self.listed_tags: list[str] = []  # For that hidden column.
        self.n_lemmas = 0

    def save(self, path: Path) -> None:
        title, *lines = [*self.instructions, MADE_UP] if self.made_up else self.instructions
        shown = [text_cell(title, self.book.bold), *map(text_cell, lines)]
        hidden = map(text_cell, self.listed_tags)
        rows = [(cells, None) for cells in zip_longest(shown, hidden, fillvalue=EMPTY)]
        self.book.fill(self.first_page, rows, len(rows), 2)
        self.book.save(path)

    def add(self, ask: Ask, entry: Entry, round: str) -> None:
        self.n_lemmas += 1
        # The number keeps long names apart, and the verb `help` from being passed over as a page of instructions.
        sheet = self.book.add_worksheet(f"{self.n_lemmas} {ask.lemma}")
        rated = rated_patterns(ask, entry)
        columns = _columns(ask, entry, rated)
        n_given = len(LEADING_COLUMNS) + (len(DISPUTE_COLUMNS) if ask.task == "decisions" else 0)
        choice = n_given + len(rated)  # The column of the best pattern, or of the decision.
        last_row = _HEADER + len(ask.kwic_ids)

        marks = Marks(round, entry.version, ask.task == "changes")
        top = [self._titles(marks, bool(rated), choice + 1, len(columns)), self._header(columns)]
        lines = self._lines(ask, entry, rated, len(columns))
        self.book.fill(sheet, chain(top, lines), last_row + 1, len(columns))

        for place, column in enumerate(columns):
            sheet.set_column(place, place, column.width)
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

    def _titles(self, marks: Marks, has_ratings: bool, stamp_column: int, n_columns: int) -> Row:
        cells = [EMPTY] * n_columns
        if has_ratings and self.scale:
            cells[0] = text_cell("Scale: {:.15g}-{:.15g}".format(*self.scale), self.book.bold)
        cells[_TEXT - 1] = text_cell(marks.round_title, self.book.bold)
        if self.made_up:
            cells[_TEXT] = text_cell(MADE_UP)
        cells[stamp_column] = text_cell(marks.stamp, self.faint)
        return cells, None

    def _header(self, columns: Sequence[_Column]) -> Row:
        cells = []
        n_lines = 2
        for heading, width, examples in columns:
            if examples and excel_length(heading + examples) <= MAX_CELL:
                cells.append(mixed_cell([(heading, PLAIN), (examples, FAINT)], self.header))
            else:
                cells.append(text_cell(heading, self.header))
            n_lines = max(n_lines, _n_lines(heading + examples, width))
        return cells, min(n_lines, _MOST_HEADER_LINES) * _POINTS_PER_LINE

    def _lines(self, ask: Ask, entry: Entry, rated: Sequence[Pattern], n_columns: int) -> Iterator[Row]:
        lemma, annotator = text_cell(ask.lemma, self.text), text_cell(ask.annotator, self.text)
        for kwic_id in ask.kwic_ids:
            line, dispute = entry.lines[kwic_id], entry.disputes.get(kwic_id, ())
            cells = [lemma, text_cell(kwic_id, self.text), annotator, self._line(line)]
            cells += [text_cell(text, self.text) for text in dispute]
            for pattern in rated:
                is_asked = ask.task == "ratings" or pattern.pattern_id in ask.to_rate[kwic_id]
                cells.append(self.score if is_asked else self.not_asked)
            cells += [self.typed_text] * 2
            cells += [EMPTY] * (n_columns - len(cells))
            yield cells, _height([line.text, *dispute])

    def _line(self, line: Line) -> Cell:
        text, start, end = line
        if start is None:
            return text_cell(text, self.text)
        return mixed_cell([(text[:start], PLAIN), (text[start:end], BOLD), (text[end:], PLAIN)], self.text)

    def _list_of(self, entry: Entry) -> list[str] | str:
        """Return the tags to offer, or the hidden cells that hold them if Excel could not take them as they are."""
        tags = [*(pattern.pattern_id for pattern in entry.patterns), "u", "x"]
        if len(",".join(tags)) <= _LONGEST_LIST and all(tag.replace(".", "").isalnum() for tag in tags):
            return tags
        first = len(self.listed_tags) + 1
        self.listed_tags += tags
        return f"=Instructions!$B${first}:$B${len(self.listed_tags)}"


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


def _height(texts: Sequence[str]) -> int | None:
    """Return the height for the KWIC and the cells after it, since not every spreadsheet finds it itself."""
    widths = (_LEADING_WIDTHS[_TEXT], *_DISPUTE_WIDTHS)
    n_lines = max(map(_n_lines, texts, widths))
    return min(n_lines * _POINTS_PER_LINE, _TALLEST_ROW) if n_lines > 1 else None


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
