// Which lines are listed, in what order, and which are in hand. A list stays as it is while its lines are tagged.

import { changed } from "./dom.js";
import { outbox } from "./outbox.js";
import { call, isAlone } from "./server.js";
import { NO_PATTERN, study } from "./study.js";
import { advice } from "./sync.js";

const STEADY = 2; // lines after the one in hand that keep their place, since the eye may be on them already

export const VIEWS = ["next", "groups", "left", "right", "tagged"];
export const list = {
  view: "next",
  ids: [],
  headings: new Map(), // by kwic_id: the name of its group, in the views that have groups
  cursor: 0, // ids.length once the list is done
  selected: new Set(),
  words: [],
  note: "",
  isOpen: false, // until the lines have come
};
let constructions = new Map();

export const currentId = () => list.ids[list.cursor];
export const inHand = () => (list.selected.size ? [...list.selected] : list.ids.slice(list.cursor, list.cursor + 1));
const isOpen = (id) => !study.tags.has(id);

export function show(view) {
  const wanted = (id) => isOpen(id) === (view !== "tagged") && matches(study.lines.get(id));
  const ids = [...study.lines.keys()].filter(wanted);
  Object.assign(list, { view, headings: new Map(), cursor: 0, selected: new Set(), note: "", isOpen: true });
  if (view === "next") list.ids = byWorth(ids);
  else if (view === "tagged") list.ids = byTag(ids);
  else if (view === "groups") list.ids = byConstruction(ids);
  else list.ids = byContext(ids, view);
  changed();
}

function matches({ left, node, right }) {
  if (!list.words.length) return true;
  const text = `${left} ${node} ${right}`.toLowerCase();
  return list.words.every((word) => text.includes(word));
}

// Tags that were refused come first, and lines that other people have tagged come last.
function byWorth(ids) {
  const refused = new Set(outbox.refused.map(({ kwic_id }) => kwic_id));
  const ranks = new Map([...new Set([...advice.order, ...study.lines.keys()])].map((id, rank) => [id, rank]));
  const rank = (id) => (refused.has(id) ? -1 : ranks.get(id) + ranks.size * study.others.has(id));
  return ids.sort((a, b) => rank(a) - rank(b));
}

function byTag(ids) {
  const order = [...study.patterns, ...NO_PATTERN].map(({ pattern_id }) => pattern_id);
  const tagOf = (id) => study.tags.get(id)[0].pattern_id;
  const name = (tag) => NO_PATTERN.find(({ pattern_id }) => pattern_id === tag)?.label ?? `Pattern ${tag}`;
  list.headings = new Map(ids.map((id) => [id, name(tagOf(id))]));
  return ids.sort((a, b) => order.indexOf(tagOf(a)) - order.indexOf(tagOf(b)));
}

function byContext(ids, side) {
  const keyOf = (id) => {
    const words = study.lines.get(id)[side].match(/[\p{L}\p{N}]+/gu) ?? [];
    return (side === "left" ? words.reverse() : words).slice(0, 5).join(" ");
  };
  const keys = new Map(ids.map((id) => [id, keyOf(id)]));
  const { compare } = new Intl.Collator();
  return ids.sort((a, b) => compare(keys.get(a), keys.get(b)));
}

function byConstruction(ids) {
  if (!ids.every((id) => constructions.has(id))) {
    readConstructions();
    return [];
  }
  list.headings = new Map(ids.map((id) => [id, constructions.get(id)]));
  const groups = Map.groupBy(byContext(ids, "right"), (id) => constructions.get(id));
  return [...groups.values()].sort((a, b) => b.length - a.length).flat();
}

let parsing = null;
async function readConstructions() {
  list.note = "Parsing the lines…";
  parsing ??= call("groups", { kwic_ids: [...study.lines.keys()] });
  const answer = await parsing.catch((error) => ({ error }));
  parsing = null;
  if (answer.groups) constructions = new Map(answer.groups);
  if (list.view !== "groups") return;
  if (answer.error) list.note = answer.error.message;
  else show("groups");
  changed();
}

// Bring the lines that are still to come into the newest order.
export function reorder() {
  if (list.view !== "next" || !list.isOpen) return;
  const steady = list.ids.slice(0, list.cursor + 1 + STEADY);
  const placed = new Set(steady);
  const rest = [...study.lines.keys()].filter((id) => isOpen(id) && !placed.has(id) && matches(study.lines.get(id)));
  list.ids = [...steady, ...byWorth(rest)];
  changed();
}

// The study has gained or lost lines. The one in hand stays there.
export function takeInLines() {
  const isKept = (id) => study.lines.has(id);
  list.cursor = list.ids.slice(0, list.cursor).filter(isKept).length;
  list.ids = list.ids.filter(isKept);
  list.selected = new Set([...list.selected].filter(isKept));
  reorder();
  changed();
}

export function moveTo(place) {
  list.cursor = Math.max(0, Math.min(place, list.ids.length - 1));
  changed();
}

// After a tag, go on to the next line that needs one. In review, simply to the next.
export function advance() {
  const start = list.selected.size ? list.ids.findIndex((id) => list.selected.has(id)) : list.cursor;
  const isDue = (id) => (list.view === "tagged" ? !list.selected.has(id) : isOpen(id));
  let place = list.ids.findIndex((id, index) => index > start && isDue(id));
  if (place < 0) place = list.ids.findIndex(isOpen);
  Object.assign(list, { cursor: place < 0 ? list.ids.length : place, selected: new Set() });
}

// Put the cursor on a line, which is brought into the list if it is not there.
export function goTo(id) {
  if (!study.lines.has(id)) return;
  if (!list.ids.includes(id)) list.ids.splice(list.cursor, 0, id);
  list.selected = new Set();
  moveTo(list.ids.indexOf(id));
}

export function toggle(id) {
  if (id !== undefined && !list.selected.delete(id)) list.selected.add(id);
  changed();
}

// Select the lines under a line's heading, or those that were found. Lines tagged meanwhile keep their tag.
export function selectGroup(id) {
  if (!list.headings.size && !list.words.length) return false;
  const isFellow = (each) => list.headings.get(each) === list.headings.get(id);
  list.selected = new Set(list.ids.filter((each) => isFellow(each) && (list.view === "tagged" || isOpen(each))));
  moveTo(list.ids.indexOf(id));
  return true;
}

export function about() {
  if (list.note) return list.note;
  return {
    next: isAlone ? "In a shuffled order, the same for every annotator." : "The lines that teach most come first.",
    groups: "Groups are constructions, not patterns: one may hold several meanings. Read a group before you tag it.",
    left: "Untagged lines, sorted by the words before the verb.",
    right: "Untagged lines, sorted by the words after the verb.",
    tagged: "Your tagged lines. A key changes the tag.",
  }[list.view];
}
