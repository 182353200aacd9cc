// Draw the entry, with its drafts and the form in which a pattern is written.

import { button, byId, changed, counted, draw, element } from "./dom.js";
import { guessFor, hueOf, keyed } from "./labels.js";
import { outbox } from "./outbox.js";
import { call, pause } from "./server.js";
import { NO_PATTERN, isSame, mendPattern, patternOf, study, wordingOf, writePattern } from "./study.js";
import { link, refusedPattern } from "./sync.js";
import { currentId } from "./views.js";

const form = byId("form");
const FIELDS = ["pattern_id", "implicature", "definition"];
export const drafts = new Map(); // by pattern_id
let writing = null; // what the open form is about: {before, seen, draft, refused}

export const isWriting = () => writing !== null;
document.addEventListener("entry-changed", () => drafts.clear());

export function drawEntry(choose) {
  const keys = new Map([...keyed()].map(([key, pattern]) => [pattern.pattern_id, key]));
  const counts = Map.groupBy([...study.tags.values()].flat(), (tag) => tag.pattern_id);
  const suggested = guessFor(currentId())?.pattern_id;
  const describe = (pattern) => ({
    pattern,
    key: keys.get(pattern.pattern_id),
    count: counts.get(pattern.pattern_id)?.length ?? 0,
    isSuggested: pattern.pattern_id === suggested,
    draft: draftOf(pattern),
    isOpen: pattern.pattern_id === writing?.before?.pattern_id,
  });
  const own = study.patterns.map(describe);
  const others = NO_PATTERN.map(describe);
  // The form takes the place of the pattern that it rewords, and otherwise comes last.
  const open = own.findIndex((each) => each.isOpen);
  const above = open < 0 ? own : own.slice(0, open);
  const parts = { patterns: above, "later-patterns": own.slice(above.length + 1), "no-pattern": others };
  for (const [id, part] of Object.entries(parts)) draw(byId(id), part, () => part.map((each) => card(each, choose)));
  byId("empty").hidden = own.length > 0 || isWriting();
}

export function draftOf(pattern) {
  const draft = drafts.get(pattern.pattern_id);
  return draft && draft.draft !== pattern.definition ? draft : null;
}

function card({ pattern, key, count, isSuggested, draft }, choose) {
  const { pattern_id, definition, implicature, label } = pattern;
  const needsId = !label && (key !== pattern_id || !(definition || implicature));
  const id = needsId && element("b", "", `${pattern_id} `);
  const wording = element(
    "span",
    "",
    (definition || label) && element("span", "definition", id, definition ?? label),
    !label && element("span", "implicature", !definition && id, implicature),
  );
  const reword = !label && button("", () => openForm({ before: pattern }), "reword");
  return element(
    "div",
    `pattern ${hueOf(pattern_id)}${isSuggested ? " suggested" : ""}`,
    button("choose", () => choose(pattern), key ? element("kbd", "", key) : element("span"), wording),
    element("small", "", `${count}`, reword),
    draft && draftBox(pattern, key, draft),
  );
}

function draftBox(pattern, key, { draft, n_lines, evidence }) {
  const keys = key ? [" ", element("kbd", "", "t"), " ", element("kbd", "", key)] : [];
  return element(
    "div",
    "draft",
    button("", () => openForm({ before: pattern, draft }), "Take", ...keys),
    element("b", "", `Draft, from ${counted(n_lines, "line")}`),
    element("p", "", draft),
    ...evidence.split("; ").map((phrase) => element("p", "quiet", phrase)),
  );
}

// Drafts are made from the file, so the tags must be there first.
export async function readDrafts() {
  while (outbox.waiting.length && !link.fault && !refusedPattern()) await pause(100);
  const answer = await call("drafts");
  drafts.clear();
  for (const draft of answer.drafts) drafts.set(draft.pattern_id, draft);
}

function freeId() {
  const numbers = study.patterns.map(({ pattern_id }) => Number(/^\d{1,6}(?=$|\.)/.exec(pattern_id)?.[0] ?? 0));
  return `${Math.max(0, ...numbers) + 1}`;
}

// Open the form: for a new pattern, for the pattern `before`, or for a change that was `refused`.
export function openForm({ before = null, draft = null, refused = null } = {}) {
  if (writing) return form.elements.implicature.focus(); // What is typed there is never thrown away unasked.
  const shown = refused?.after ?? before ?? { pattern_id: freeId() };
  if (refused?.before) before = study.saved.patterns.find((each) => each.pattern_id === shown.pattern_id) ?? null;
  writing = { before: before && wordingOf(before), seen: study.saved.revision, draft, refused };
  for (const name of FIELDS) form.elements[name].value = shown[name] ?? "";
  if (draft) form.elements.definition.value = draft;
  form.elements.pattern_id.readOnly = Boolean(before);
  byId("fault").textContent = refused ? refused.fault + presentWording(refused, before) : "";
  form.hidden = false;
  form.elements[draft || (refused && shown.definition) ? "definition" : "implicature"].focus();
  changed();
  requestAnimationFrame(() => form.scrollIntoView({ block: "nearest" }));
}

function presentWording(refused, pattern) {
  if (!pattern || isSame(pattern, refused.before)) return "";
  return `\nIt now reads: ${[pattern.definition, pattern.implicature].filter(Boolean).join("; ")}`;
}

export function closeForm() {
  writing = null;
  document.activeElement.blur();
  form.hidden = true;
  changed();
}

function faultIn(after, { before, refused }) {
  if (!after.definition && !after.implicature) return "Give a meaning, a definition or both.";
  const isEmptied = before && FIELDS.some((name) => before[name] && !after[name]);
  if (isEmptied) return "A wording can be changed, but not emptied.";
  const isTaken = !before && patternOf(after.pattern_id) && after.pattern_id !== refused?.after.pattern_id;
  return isTaken || !after.pattern_id ? "Give an id that no other pattern has." : "";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = (name) => form.elements[name].value.replaceAll("\u00a0", " ").normalize().trim() || null;
  const after = wordingOf(Object.fromEntries(FIELDS.map((name) => [name, typed(name)])));
  const { before, seen, draft, refused } = writing;
  byId("fault").textContent = faultIn(after, writing);
  if (byId("fault").textContent) return;
  const change = { before, after, seen, is_draft: draft !== null && draft === after.definition };
  if (outbox.waiting.includes(refused)) mendPattern(refused, change);
  else writePattern(change);
  closeForm();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.matches("button")) return;
  event.preventDefault();
  form.requestSubmit();
});
byId("cancel").addEventListener("click", closeForm);
