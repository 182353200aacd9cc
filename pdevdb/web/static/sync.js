// One loop saves what waits, and otherwise watches for changes made elsewhere. Another asks for suggestions.

import { changed } from "./dom.js";
import { nextBatch, outbox, store } from "./outbox.js";
import { call, isAlone, pause } from "./server.js";
import { rebuild, study } from "./study.js";

const RETRY = 700;
const WATCH = 2000;
const SLOW = 5000;

export const link = { fault: "", isSlow: false, isEntryChanged: false };
export const advice = { order: [], guesses: new Map(), accuracy: null, fault: "" };

let stamp = "";
let wake = () => {};
let linesSeen = null; // the number of lines that the study had when the page read them
let hasNewLines = false;

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const refusedPattern = () => outbox.waiting.find((change) => change.fault);

export async function keepInStep() {
  document.addEventListener("posted", () => wake());
  addEventListener("focus", () => wake());
  for (;;) {
    const canSave = () => study.saved && outbox.waiting.length && !refusedPattern();
    const timer = setTimeout(() => report({ isSlow: true }), SLOW);
    try {
      if (canSave()) await save(nextBatch());
      // While the user is in the terminal, the file is left to their commands.
      else if (!study.saved || link.fault || document.hasFocus()) await look();
      await readLines();
      report({ fault: "", isSlow: false });
    } catch (error) {
      report({ fault: error.message, isSlow: false });
    }
    clearTimeout(timer);
    if (link.fault) await pause(RETRY);
    else if (!canSave()) await Promise.race([pause(WATCH), new Promise((resolve) => (wake = resolve))]);
  }
}

function report(news) {
  Object.assign(link, news);
  changed();
}

async function look() {
  const answer = await call("state", { stamp });
  stamp = answer.stamp;
  if (answer.state) accept(answer.state);
}

async function save(batch) {
  const [first] = batch;
  const answer = await (first.lines ? call("tags", { tab: first.tab, changes: batch }) : call("pattern", first));
  if (answer.fault) first.fault = answer.fault;
  else outbox.waiting.splice(0, batch.length);
  for (const { step, kwic_id, reason } of answer.refused ?? []) {
    const { lines, is_undo } = batch.find((change) => change.step === step);
    const { after } = lines.find((line) => line.kwic_id === kwic_id);
    outbox.refused.push({ kwic_id, after, is_undo, reason });
  }
  store();
  accept(answer.state, first.after?.pattern_id);
  if (answer.fault) announce("pattern-refused", first);
  if (answer.refused?.length) announce("tags-refused");
}

// Take over the file's state. `written` is the id of a pattern that this tab has just sent.
function accept(state, written) {
  const rest = ({ patterns }) => JSON.stringify(patterns.filter(({ pattern_id }) => pattern_id !== written));
  if (study.saved && rest(study.saved) !== rest(state)) {
    link.isEntryChanged = true;
    advice.guesses = new Map();
    announce("entry-changed");
  }
  study.saved = state;
  rebuild();
}

// The page holds a share of a large concordance, and reads more when that is done or the study has grown.
async function readLines() {
  const isDone = (id) => study.tags.has(id) || study.others.has(id);
  const isUsedUp = study.lines.size < study.saved.n_lines && [...study.lines.keys()].every(isDone);
  if (linesSeen === study.saved.n_lines && !(isUsedUp && !outbox.waiting.length)) return;
  const { lines } = await call("lines");
  hasNewLines = linesSeen !== null;
  linesSeen = study.saved.n_lines;
  study.lines = new Map(lines.map((line) => [line.kwic_id, line]));
  if (!hasNewLines) await refreshAdvice(); // The first line that is shown is then already the best.
  announce("lines-read");
}

let isAsking = false;
let askedAbout = "";

// Ask for suggestions if the tags have changed. Tags that come meanwhile are asked about together, afterwards.
export async function refreshAdvice() {
  if (isAlone || isAsking || !study.lines.size) return;
  const own = [...study.tags].map(([id, [first]]) => [id, first.pattern_id]);
  const tags = [...new Map([...study.others, ...own])].sort().map(([kwic_id, pattern_id]) => ({ kwic_id, pattern_id }));
  const question = JSON.stringify([tags, study.saved.patterns, study.lines.size]);
  if (question === askedAbout) return;
  isAsking = true;
  try {
    const { order, guesses, accuracy } = await call("suggestions", { tags, has_new_lines: hasNewLines });
    Object.assign(advice, { order, guesses: new Map(guesses), accuracy, fault: "" });
    askedAbout = question;
    hasNewLines = false;
    announce("advised");
  } catch (error) {
    advice.fault = error.message;
    await pause(WATCH);
  }
  isAsking = false;
  changed();
}
