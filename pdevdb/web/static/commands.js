// What each key does. A button on the page presses its key.

import { byId, changed, counted, draw, element, percent } from "./dom.js";
import { closeForm, draftOf, isWriting, openForm, readDrafts } from "./entry.js";
import { chip, guessFor, keyed, tagText } from "./labels.js";
import { isAlone } from "./server.js";
import { patternOf, setTags, study, undo } from "./study.js";
import { link, refusedPattern } from "./sync.js";
import { VIEWS, advance, currentId, goTo, inHand, list, moveTo, selectGroup, show, toggle } from "./views.js";

const find = byId("find");
const exploitationButtons = [...document.querySelectorAll("[data-exploitation]")];
const EXPLOITATIONS = new Map(exploitationButtons.map(({ dataset }) => [dataset.key, dataset.exploitation]));
const PAGE = 10;
const ASKS = { reword: "Reword which pattern?", take: "Take which pattern's draft?" };

// What the keys so far ask of the next pattern: a `purpose` other than tagging, an `exploitation`, the `typed` id.
let pending = {};
let message = "";

export function choose(pattern) {
  const { purpose, exploitation = null } = pending;
  const isReal = !pattern.label;
  pending = {};
  if (purpose === "reword" && isReal) openForm({ before: pattern });
  else if (purpose === "take" && draftOf(pattern)) openForm({ before: pattern, draft: draftOf(pattern).draft });
  else if (purpose) message = `There is nothing to ${purpose} there.`;
  else if (exploitation && !isReal) message = "Only a pattern can be exploited. Nothing was tagged.";
  else if (inHand().length) {
    setTags(inHand(), [{ pattern_id: pattern.pattern_id, exploitation }]);
    advance();
  }
  changed();
}

function takeBack() {
  const ids = undo();
  if (ids.length) goTo(ids[0]);
  message = ids.length ? `Undid the tagging of ${counted(ids.length, "line")}.` : "This tab has no tag to undo.";
}

function untag() {
  const ids = inHand().filter((id) => study.tags.has(id));
  if (ids.length) setTags(ids, []);
  list.selected = new Set();
}

async function draftAll() {
  if (isAlone) return;
  message = "Drafting…";
  message = await readDrafts().then(
    () => "A draft is a parser's reading, and no part of the entry until you take it.",
    (error) => error.message,
  );
  changed();
}

function cancel() {
  if (Object.keys(pending).length) pending = {};
  else if (list.selected.size) list.selected = new Set();
  else if (isWriting()) closeForm();
  else if (find.value) search("");
  else link.isEntryChanged = false;
}

function search(text) {
  find.value = text;
  list.words = text.toLowerCase().split(/\s+/).filter(Boolean);
  show(list.view);
}

function move(by, isExtending) {
  const from = currentId();
  moveTo(list.cursor + by);
  if (isExtending && from !== undefined) list.selected.add(from).add(currentId());
}

const turn = (by) => show(VIEWS.at((VIEWS.indexOf(list.view) + by) % VIEWS.length));

const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity };
const COMMANDS = {
  z: takeBack,
  Delete: untag,
  Backspace: untag,
  n: () => openForm({ refused: refusedPattern() }),
  r: () => (pending = { purpose: "reword" }),
  t: () => (pending = { purpose: "take" }),
  p: () => (pending.typed = ""),
  d: draftAll,
  g: () => selectGroup(currentId()) || show("groups"),
  " ": () => {
    toggle(currentId());
    move(1);
  },
  "/": () => find.select(),
  ArrowRight: () => turn(1),
  ArrowLeft: () => turn(-1),
  Escape: cancel,
};

// Do what the key asks, and say whether it means anything.
function press(key, isShifted = false) {
  const pattern = keyed().get(key);
  const exploitation = EXPLOITATIONS.get(key);
  message = "";
  if (pattern) choose(pattern);
  else if (exploitation) pending = pending.exploitation === exploitation ? {} : { exploitation };
  else if (key in MOVES) move(MOVES[key], isShifted && key.startsWith("Arrow"));
  else if (key in COMMANDS) COMMANDS[key]();
  else if (/^\d$/.test(key)) message = `No pattern has the key ${key}. Press n to add one.`;
  else return false;
  return true;
}

function typeId(key) {
  if (key === "Escape") pending = {};
  else if (key === "Backspace") pending.typed = pending.typed.slice(0, -1);
  else if (key.length === 1) pending.typed += key;
  else if (key !== "Enter") return false;
  else if (patternOf(pending.typed)) choose(patternOf(pending.typed));
  else [message, pending] = [`There is no pattern ${pending.typed}.`, {}];
  return true;
}

function keyOf(event) {
  // Czech and French keyboards, among others, have letters where the digits are.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit && !event.shiftKey) return digit;
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}

function onKey(event) {
  if (!list.isOpen || event.defaultPrevented || event.isComposing) return;
  const key = keyOf(event);
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  let isDone = false;
  if (event.target === find) {
    isDone = ["Enter", "Escape", "ArrowDown"].includes(key);
    if (key === "Escape") search("");
    if (isDone) find.blur();
  } else if (event.target.closest("form")) {
    isDone = key === "Escape";
    if (isDone) closeForm();
  } else if (event.target.matches("button, a") && [" ", "Enter"].includes(key)) return;
  else if (isCommand) isDone = key === "z" && !event.shiftKey && !event.altKey && press(key);
  else if (event.repeat && !(key in MOVES)) isDone = true; // A key that is held down tags one line.
  else if ("typed" in pending) isDone = typeId(/^\d$/.test(key) ? key : event.key);
  else isDone = press(key, event.shiftKey);
  if (isDone) event.preventDefault();
  changed();
}

export function listen() {
  document.addEventListener("keydown", onKey);
  find.addEventListener("input", () => list.isOpen && search(find.value));
  document.addEventListener("click", (event) => {
    const clicked = event.target.closest("button");
    if (!clicked || !list.isOpen) return;
    if (event.detail) clicked.blur(); // or Space would press it again
    if (clicked.dataset.view) show(clicked.dataset.view);
    if (clicked.dataset.key) press(clicked.dataset.key);
    changed();
  });
}

export function drawPrompt() {
  for (const each of exploitationButtons) each.ariaPressed = each.dataset.exploitation === pending.exploitation;
  const id = currentId();
  const asked = question();
  const guess = guessFor(id);
  const own = study.tags.get(id);
  const others = study.others.get(id) && { pattern_id: study.others.get(id) };
  byId("prompt").className = asked ? "armed" : "";
  draw(byId("prompt"), [asked, message, guess, own, others, study.patterns], () => {
    if (asked || message) return [asked || message];
    if (own) return ["Your tag", chip(own, "own"), meaningOf(own[0])];
    if (others) return ["Other people's tag", chip([others], "other"), meaningOf(others)];
    return guess ? ["Suggested", chip([guess], "guess"), meaningOf(guess), `${percent(guess.confidence)} likely`] : [];
  });
}

function meaningOf(tag) {
  const { label, implicature, definition } = patternOf(tag.pattern_id) ?? {};
  return element("i", "", label ?? implicature ?? definition ?? tagText(tag));
}

function question() {
  if ("typed" in pending) return `Type the pattern's id, then Enter: ${pending.typed}▏`;
  if (pending.purpose) return `${ASKS[pending.purpose]} Press its key.`;
  if (pending.exploitation) return `Exploitation (${pending.exploitation}) of which pattern? Press its key.`;
  if (!list.selected.size) return "";
  return `${counted(list.selected.size, "line")} selected. A pattern's key tags them all, and Space leaves one out.`;
}
