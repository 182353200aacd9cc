"""What each edit does to an entry, and to the facts that name its patterns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.facts.checks import in_words
from pdevdb.facts.editor import Editor, clean
from pdevdb.facts.following import move_patterns
from pdevdb.facts.joining import joined_definition, joined_implicature
from pdevdb.facts.renumbering import Wording
from pdevdb.facts.tagging import require_kwics
from pdevdb.reading.edit_table import Edit
from pdevdb.store.lookup import find_patterns


@dataclass
class Effect:
    summary: str  # Such as `merged 2 into 1`.
    moved: str = ""  # What happened to the facts that name the patterns.
    wording: Wording = field(default_factory=lambda: Wording(None, None))  # That of the pattern made or reworded.
    notes: list[str] = field(default_factory=list)


def merge(editor: Editor, edit: Edit) -> Effect:
    find_patterns(editor.db, editor.lemma, edit.patterns)  # It refuses fewer than two.
    ids = editor.find(edit.patterns)
    kept = ids[0]
    wordings = [editor.wording(id) for id in ids]
    definitions = [each.definition for each in wordings if each.definition]
    joined = joined_definition(editor.lemma, definitions, editor.language)
    implicature = joined_implicature([each.implicature for each in wordings if each.implicature])
    wording = _given(edit, or_else=Wording(joined or next(iter(definitions), None), implicature))
    percent = editor.db.value(
        """SELECT if(count(percent) = count(*), least(sum(percent), 100), NULL) FROM pattern
        WHERE lemma = ? AND pattern_id IN ?::VARCHAR[]""",
        *(editor.lemma, ids),
    )

    editor.end_version()
    counts = move_patterns(editor.db, editor.lemma, dict.fromkeys(ids, kept))
    editor.write(kept, wording)
    editor.db.execute("UPDATE pattern SET percent = ? WHERE lemma = ? AND pattern_id = ?", percent, editor.lemma, kept)

    effect = Effect(f"merged {listed(ids[1:])} into {kept}", _moved(counts, f"went to {kept}"), wording)
    if "rating" in counts:
        effect.notes.append("Each annotator's higher rating is carried over until they rate the merged pattern.")
    if definitions and not (joined or edit.definition):
        effect.notes.append("The definitions differ in more than their slots, so the first is kept.")
    if any(wording) and wording != _given(edit):
        command = command_line(editor.db.path, "edit", "reword", editor.lemma, kept)
        effect.notes.append(
            f"The joined wording is a proposal: `{command}` with --definition or --implicature changes it."
        )
    return effect


def split(editor: Editor, edit: Edit) -> Effect:
    if len(edit.patterns) != 2 or not edit.lines:
        remedy = "Give the pattern, the new one's id, and the KWICs that move to it, each with --line."
        raise PdevdbError("A split needs two ids and some lines", remedy)
    [old] = editor.find(edit.patterns[:1])
    wording = _given(edit, or_else=editor.wording(old))
    effect = _add(editor, edit, wording, lines_from=old)
    effect.summary = f"split {clean(edit.patterns[1])} off {old}"
    if any(wording) and wording == editor.wording(old):
        effect.notes.append("The two patterns read the same until you tell them apart with `pdevdb edit reword`.")
    return effect


def add(editor: Editor, edit: Edit) -> Effect:
    if len(edit.patterns) != 1 or not any(_given(edit)):
        raise PdevdbError("A new pattern needs one id and a wording", "Give its --definition, --implicature or both.")
    return _add(editor, edit, _given(edit), lines_from="unclassified")


def _add(editor: Editor, edit: Edit, wording: Wording, *, lines_from: str) -> Effect:
    """Add the edit's last pattern. On the lines named, it takes the place of `lines_from`, or is decided outright."""
    db, lemma, lines = editor.db, editor.lemma, list(dict.fromkeys(edit.lines))
    new = editor.new_id(edit.patterns[-1], editor.ids())
    require_kwics(db, lemma, lines)
    cautions = _reuse_notes(editor, new) + _other_tag_notes(editor, lines, lines_from)
    editor.end_version()
    editor.insert(new)
    editor.write(new, wording)

    on_lines = "lemma = $1 AND kwic_id IN $3::VARCHAR[]"
    counts = {}
    for table in ("best_pattern", "adjudication", "detail.pinned_example"):
        update = f"UPDATE {table} SET pattern_id = $2 WHERE {on_lines} AND pattern_id = $4"
        counts[table] = db.value(update, lemma, new, lines, lines_from)
    moved = f"SELECT kwic_id FROM best_pattern WHERE {on_lines} AND pattern_id = $2"
    decided = f"SELECT kwic_id FROM adjudication WHERE {on_lines}"
    others = f"""SELECT kwic_id FROM kwic WHERE {on_lines} AND kwic_id NOT IN ({decided} AND pattern_id = $2)
        AND (kwic_id IN ({decided}) OR kwic_id NOT IN ({moved}))"""
    n_decided = db.value(
        f"""INSERT OR REPLACE INTO adjudication
        SELECT $1 AS lemma, kwic_id, $2 AS pattern_id, NULL, NULL, $4::VARCHAR FROM ({others})""",
        *(lemma, new, lines, clean(edit.why)),
    )
    effect = Effect(f"added {new}", _moved(counts, f"went to {new}"), wording, cautions)
    if n_decided:
        effect.notes.append(f"Recorded {new} as your decision for {counted(n_decided, 'line')} with no tag to move.")
    return effect


def reword(editor: Editor, edit: Edit) -> Effect:
    if len(edit.patterns) != 1 or not any(_given(edit)):
        raise PdevdbError(
            "Rewording needs one pattern and its wording", "Give its --definition, --implicature or both."
        )
    [id] = editor.find(edit.patterns)
    wording = _given(edit, or_else=editor.wording(id))
    if wording != editor.wording(id):
        editor.end_version()
        editor.write(id, wording)
    return Effect(f"reworded {id}", wording=wording)


def renumber(editor: Editor, edit: Edit) -> Effect:
    pairs = [str(pair).rpartition("=") for pair in edit.patterns]
    if not pairs or not all(old.strip() and new.strip() for old, _, new in pairs):
        raise PdevdbError("Renumbering takes pairs of ids", "Write each as OLD=NEW. To swap two: 2=3 3=2.")
    old_ids = [editor.find([old.strip()])[0] for old, _, _ in pairs]
    [(commonest, n_times)] = Counter(old_ids).most_common(1)
    if n_times > 1:
        raise PdevdbError(f"Pattern {commonest} is given two new ids", "Give it one. `edit split` divides a pattern.")
    taken = [id for id in editor.ids() if id not in old_ids]
    moves = {}
    for old, (_, _, typed) in zip(old_ids, pairs, strict=True):
        taken.append(editor.new_id(typed, taken))
        if taken[-1] != old:
            moves[old] = taken[-1]
    if not moves:
        return Effect("renumbered nothing")
    editor.end_version()
    counts = move_patterns(editor.db, editor.lemma, moves)
    pairs_in_words = listed([f"{old} as {new}" for old, new in moves.items()])
    return Effect(f"renumbered {pairs_in_words}", _moved(counts, "followed their patterns"))


def retire(editor: Editor, edit: Edit) -> Effect:
    ids = editor.find(edit.patterns)
    if not ids:
        raise PdevdbError("No pattern is named", "Give the id of the one to retire.")
    editor.end_version()
    counts = move_patterns(editor.db, editor.lemma, dict.fromkeys(ids))
    return Effect(f"retired {listed(ids)}", _moved(counts, "left the results, and stay in the history"))


def keep(editor: Editor, edit: Edit) -> Effect:
    """Record that the patterns stay apart, or with `unkeep` take that back."""
    ids = find_patterns(editor.db, editor.lemma, edit.patterns)
    for pair in combinations(ids, 2):
        is_pair = "lemma = ? AND pattern_a = ? AND pattern_b = ?"
        editor.db.execute(f"DELETE FROM detail.kept_apart WHERE {is_pair}", editor.lemma, *pair)
        if edit.action == "keep":
            editor.db.execute("INSERT INTO detail.kept_apart VALUES (?, ?, ?, ?)", editor.lemma, *pair, clean(edit.why))
    if edit.action == "keep":
        return Effect(f"kept {listed(ids)} apart", notes=["Merging them is no longer advised."])
    return Effect(f"reopened the merging of {listed(ids)}")


def pin(editor: Editor, edit: Edit) -> Effect:
    """Make KWICs the examples of a pattern, or with `unpin` take that back."""
    if len(edit.patterns) != 1 or not edit.lines:
        raise PdevdbError("Pinning needs one pattern and some lines", "Give the pattern's id, and the KWICs' ids.")
    db, lemma, lines = editor.db, editor.lemma, list(dict.fromkeys(edit.lines))
    [id] = editor.find(edit.patterns)
    require_kwics(db, lemma, lines)
    on_lines = "lemma = ? AND kwic_id IN ?::VARCHAR[]"
    db.execute(f"DELETE FROM detail.pinned_example WHERE {on_lines} AND pattern_id = ?", lemma, lines, id)
    if edit.action == "unpin":
        return Effect(f"unpinned {counted(len(lines), 'line')} from {id}")
    without_text = db.value(f"SELECT kwic_id FROM kwic WHERE {on_lines} AND text IS NULL", lemma, lines)
    if without_text:
        raise PdevdbError(f"KWIC {without_text} of {lemma} has no text", "Load its text first, or pin another.")
    db.execute("INSERT INTO detail.pinned_example SELECT ?, ?, unnest(?::VARCHAR[])", lemma, id, lines)
    return Effect(f"pinned {counted(len(lines), 'line')} to {id}", notes=_other_tag_notes(editor, lines, id))


def _other_tag_notes(editor: Editor, lines: list[str], expected: str) -> list[str]:
    """Name the lines that were judged, but by nobody as `expected`: their ids may be slips."""
    others = editor.db.execute(
        """SELECT kwic_id, mode(pattern_id ORDER BY pattern_id)
        FROM (FROM best_pattern UNION ALL BY NAME FROM adjudication)
        WHERE lemma = ? AND kwic_id IN ?::VARCHAR[]
        GROUP BY kwic_id HAVING NOT bool_or(pattern_id = ?) ORDER BY natural_key(kwic_id)""",
        *(editor.lemma, lines, expected),
    ).fetchall()
    named = [f"{kwic_id} (tagged {tag})" for kwic_id, tag in others]
    return [f"Check that you meant these lines, which have other tags: {listed(named, 5)}."] if named else []


def _reuse_notes(editor: Editor, id: str) -> list[str]:
    query = "SELECT EXISTS (FROM detail.wording WHERE lemma = ? AND pattern_id = ? AND version > 0)"
    if not editor.db.value(query, editor.lemma, id):
        return []
    return [f"The id {id} stood for another pattern before, so data that was tagged then means something else by it."]


def _given(edit: Edit, or_else: Wording | None = None) -> Wording:
    definition, implicature = or_else or (None, None)
    return Wording(clean(edit.definition) or definition, clean(edit.implicature) or implicature)


def _moved(counts: dict[str, int], what_happened: str) -> str:
    counts = {table: number for table, number in counts.items() if number and table not in ("pattern", "wordnet_sense")}
    return f"{in_words(counts)} {what_happened}" if counts else ""


ACTIONS: dict[str, Callable[[Editor, Edit], Effect]] = {
    **{action.__name__: action for action in (merge, split, add, reword, renumber, retire, keep, pin)},
    "unkeep": keep,
    "unpin": pin,
}
