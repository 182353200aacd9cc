// The study as the page shows it: what the file last held, with the waiting changes on top.

import { changed } from "./dom.js";
import { outbox, post, store, tab } from "./outbox.js";

export const NO_PATTERN = [
  { pattern_id: "unclassified", key: "u", implicature: null, definition: null, label: "No pattern fits" },
  { pattern_id: "not_this_verb", key: "x", implicature: null, definition: null, label: "Not this verb" },
];

export const study = {
  saved: null, // the server's last state
  lines: new Map(), // by kwic_id, in the shuffled order
  patterns: [],
  tags: new Map(), // by kwic_id: a list of {pattern_id, exploitation}
  others: new Map(), // by kwic_id: the tag of a line that only other people have tagged
  waiting: new Set(), // the lines whose tag is not yet saved
};

export const wordingOf = ({ pattern_id, definition, implicature }) => ({ pattern_id, definition, implicature });
export const isSame = (a, b) => JSON.stringify(wordingOf(a)) === JSON.stringify(wordingOf(b));
export const patternOf = (id) => [...study.patterns, ...NO_PATTERN].find((pattern) => pattern.pattern_id === id);

export function rebuild() {
  const { patterns, tags, others } = study.saved;
  const asTag = ([pattern_id, exploitation]) => ({ pattern_id, exploitation });
  const entry = new Map(patterns.map((pattern) => [pattern.pattern_id, pattern]));
  study.tags = new Map(tags.map(([id, own]) => [id, own.map(asTag)]));
  study.others = new Map(others);
  study.waiting = new Set();
  for (const change of outbox.waiting) {
    if (!change.lines) entry.set(change.after.pattern_id, change.after);
    for (const { kwic_id, after } of change.lines ?? []) {
      study.waiting.add(kwic_id);
      if (after.length) study.tags.set(kwic_id, after);
      else study.tags.delete(kwic_id);
    }
  }
  study.patterns = [...entry.values()];
  changed();
}

function send(change) {
  post({ seen: study.saved.revision, ...change });
  rebuild();
  document.dispatchEvent(new Event("posted"));
}

// A tag carries the wording that was on the page, by which the server knows the pattern whatever its id has become.
const withWording = (tag) => ({ ...wordingOf(patternOf(tag.pattern_id) ?? tag), exploitation: tag.exploitation });

export function setTags(kwicIds, tags) {
  const after = tags.map(withWording);
  const tagsOf = (id) => (study.tags.get(id) ?? []).map(withWording);
  const lines = kwicIds.map((kwic_id) => ({ kwic_id, before: tagsOf(kwic_id), after }));
  outbox.refused = outbox.refused.filter(({ kwic_id }) => !kwicIds.includes(kwic_id));
  tab.undoable.push({ lines, seen: study.saved.revision });
  send({ lines, is_undo: false });
}

// Take back this tab's last tagging, and return its lines.
export function undo() {
  const last = tab.undoable.pop();
  if (!last) return [];
  const lines = last.lines.map(({ kwic_id, before, after }) => ({ kwic_id, before: after, after: before }));
  send({ lines, seen: last.seen, is_undo: true });
  return lines.map(({ kwic_id }) => kwic_id);
}

export function writePattern(change) {
  if (change.before) reword(tab.undoable, change.before, change.after);
  send(change);
}

// Put a mended wording in the place of one that was refused, so that the tags which wait behind it still count.
export function mendPattern(refused, change) {
  reword([...outbox.waiting, ...tab.undoable], refused.after, change.after);
  Object.assign(refused, change, { fault: null });
  resume();
}

export function dropPattern(refused) {
  outbox.waiting = outbox.waiting.filter((change) => change !== refused);
  resume();
}

function resume() {
  store();
  rebuild();
  document.dispatchEvent(new Event("posted"));
}

function reword(changes, old, wording) {
  const renewed = (tags) => tags.map((tag) => (isSame(tag, old) ? { ...tag, ...wording } : tag));
  for (const change of changes.filter((each) => each.lines)) {
    change.lines = change.lines.map((line) => ({ ...line, before: renewed(line.before), after: renewed(line.after) }));
  }
}
