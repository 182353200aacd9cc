"""What annotators wrote beside their lines, as text for the terminal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pdevdb.common.wording import counted
from pdevdb.output.pages.layout import kwic_line, paragraph
from pdevdb.store import Database

_MOST_LINES = 20

Comments = Mapping[str, Sequence[str]]  # By KWIC.


def comments_on(db: Database, lemma: str) -> Comments:
    """Return the lemma's comments, each with its author, and with its round if that is an earlier one."""
    rows = db.execute(
        """SELECT kwic_id, concat(
            coalesce(annotator, 'Note'), ' on ' || pattern_id, if(is_latest, '', ' in round ' || round), ': ', remark
        ) FROM detail.rater_comment WHERE lemma = ?
        ORDER BY NOT is_latest, natural_key(kwic_id), round, annotator, pattern_id, remark""",
        lemma,
    )
    comments = defaultdict(list)
    for kwic_id, comment in rows.fetchall():
        comments[kwic_id].append(comment)
    return comments


def comment_lines(comments: Comments, kwic_id: str, indent: int) -> Iterator[str]:
    return (paragraph(comment, indent, ">") for comment in comments.get(kwic_id, ()))


def commented_kwics(db: Database, lemma: str, comments: Comments) -> Iterator[str]:
    """Yield the KWICs that have comments, each with its own beneath it."""
    if not comments:
        return
    kwic_ids = list(comments)[:_MOST_LINES]
    query = "FROM kwic WHERE lemma = $1 AND kwic_id IN $2::VARCHAR[] ORDER BY list_position($2::VARCHAR[], kwic_id)"
    for kwic in db.records(query, lemma, kwic_ids):
        yield paragraph(kwic_line(kwic))
        yield from comment_lines(comments, kwic["kwic_id"], 4)
    if len(comments) > _MOST_LINES:
        yield paragraph(f"The view detail.rater_comment has the comments on all {counted(len(comments), 'KWIC')}.")
