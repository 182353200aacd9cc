"""What survey, crowd and corpus tools do to a table around its header."""

from collections import Counter
from collections.abc import Mapping

from pdevdb.reading.columns import plain, spellings
from pdevdb.reading.kinds import Kind

_UNDER_QUESTIONS = {"Response", "Open-Ended Response"}  # SurveyMonkey's second row.
_FOR_THE_REQUESTER = {"approve", "reject"}  # Mechanical Turk's last columns, for which it writes no cells.


def is_quanteda(header: list[str]) -> bool:
    """Tell quanteda's concordance, whose column `pattern` holds what was searched for, and no tag."""
    return {"pre", "keyword", "post", "pattern"} <= set(header)


def n_header_rows(header: list[str], rows: list[list[str]], columns: Mapping[str, int]) -> int:
    """Count the rows that go on with the header. Qualtrics adds the questions, and then their ids."""
    for number, cells in enumerate(rows[:2], 1):
        if any(cell.startswith('{"ImportId"') for cell in cells):
            return number
    return int(bool(rows) and rows[0] != header and _holds_questions(header, rows[0], columns))


def _holds_questions(header: list[str], cells: list[str], columns: Mapping[str, int]) -> bool:
    """Tell a row that words the headings again, as `Start Date` under `StartDate`, from the first row of data."""
    if not _UNDER_QUESTIONS.isdisjoint(cells):
        return not any(cell.isdecimal() for cell in cells)
    n_restated = sum(bool(name) and plain(name) == plain(cell) for name, cell in zip(header, cells, strict=False))
    if n_restated >= 3:
        return True
    # One is enough, unless the row has an id or a rating: `verb` may be a lemma, and `Annotator` a name.
    own = {name: cells[index] for name, index in columns.items() if index < len(cells)}
    is_restated = any(plain(own[name]) in spellings(name) for name in ("lemma", "kwic_id") if name in own)
    has_id = any(cell[-1:].isdecimal() for cell in own.values())
    return is_restated and "kwic_id" in own and not has_id


def n_left_off(header: list[str], rows: list[list[str]], kind: Kind) -> int:
    """Count the last columns for which the file's writer gives no cells. They must be columns that are not read.

    One short row among whole ones has more likely lost a cell in the middle, so most rows must be as short.
    """
    lengths = Counter(map(len, rows)).most_common(1)
    if not lengths or lengths[0][0] >= len(header):
        return 0
    [(length, n_rows)] = lengths
    is_habit = n_rows > max(len(rows) / 2, 1) or set(map(plain, header[length:])) <= _FOR_THE_REQUESTER
    is_unread = length > max(kind.needed(header), default=0)
    return len(header) - length if is_habit and is_unread else 0
