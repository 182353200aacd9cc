"""The worklist as a page in the terminal."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.common.wording import counted
from pdevdb.output.pages.layout import paragraph
from pdevdb.store import Database, Rows


def worklist_page(db: Database, rows: Rows) -> Iterator[str]:
    """Yield each entry with its edits."""
    edits = rows.to_dicts()
    names = names_by_lemma(db, list({edit["lemma"] for edit in edits}))
    for lemma, own_edits in groupby(edits, key=itemgetter("lemma")):
        yield lemma
        for edit in own_edits:
            labels = names[lemma].shorten(edit["patterns"])
            yield paragraph(labels + _settled(edit), label=edit["action"].ljust(5))
            for text in filter(None, (edit["meanings"], edit["why"])):
                yield paragraph(text, indent=9)
        yield ""


def _settled(edit: dict[str, Any]) -> str:
    if edit["lines_settled"] is not None:
        return f" (settles {counted(round(edit['lines_settled']), 'line')})"
    if edit["percent_settled"] is not None:
        return f" (settles {edit['percent_settled']:g}% of its uses)"
    return ""
