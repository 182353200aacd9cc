// Draw the progress, the accuracy of the suggestions, and whether everything is saved.

import { button, byId, changed, counted, draw, element, percent } from "./dom.js";
import { isWriting, openForm } from "./entry.js";
import { tagText } from "./labels.js";
import { outbox, store } from "./outbox.js";
import { isAlone } from "./server.js";
import { dropPattern, study } from "./study.js";
import { advice, link, refusedPattern } from "./sync.js";

const MOST_LISTED = 4;
const title = document.title;

export function drawStatus() {
  const [text, look] = saving();
  Object.assign(byId("status"), { textContent: text, className: look });
  document.title = look === "unsaved" ? `Not saved: ${title}` : title;
  const blocked = refusedPattern();
  const facts = [link, outbox.refused, blocked, link.fault && nWaiting(), outbox.isStored, study.lines.size];
  draw(byId("alerts"), facts, () => [linkAlert(), blocked && patternAlert(blocked), tagsAlert(), entryNotice()]);
  if (!study.saved) return;
  const total = study.saved.n_lines;
  const byOthers = study.others.size ? `, and ${study.others.size.toLocaleString("en")} by others` : "";
  byId("count").textContent = `${study.tags.size.toLocaleString("en")} of ${counted(total, "line")} tagged${byOthers}`;
  Object.assign(byId("progress"), { max: total, value: study.tags.size });
  if (!isAlone) byId("accuracy").textContent = accuracy();
}

const nWaiting = () => outbox.waiting.reduce((sum, change) => sum + (change.lines?.length ?? 1), 0);

function saving() {
  const isStuck = link.fault || link.isSlow || refusedPattern();
  const unsaved = outbox.refused.length + (isStuck ? nWaiting() : 0);
  if (unsaved) return [`✕ ${unsaved} not saved`, "unsaved"];
  if (outbox.waiting.length) return ["Saving…", ""];
  return study.saved ? ["✓ Saved", "saved"] : ["Opening…", ""];
}

function accuracy() {
  if (advice.fault && !link.fault) return `No new suggestions: ${advice.fault}`;
  if (!advice.order.length) return "";
  if (!advice.accuracy) return "Too few tags yet to say how good the suggestions are.";
  const [value, low, high] = advice.accuracy.map(percent);
  return `Suggestions are about ${value} right (${low} to ${high}).`;
}

function linkAlert() {
  if (!link.fault) return null;
  if (!outbox.waiting.length) return element("div", "notice", link.fault);
  const where = outbox.isStored ? "This browser" : "Do not close or reload this page. It";
  const heading = element("b", "", `${counted(nWaiting(), "change")} not saved yet. `);
  return element("div", "", heading, `${link.fault} ${where} keeps your changes, and saves them as soon as it can.`);
}

function patternAlert(change) {
  return element(
    "div",
    "",
    element("b", "", `Pattern ${change.after.pattern_id} was not saved, and later tags wait for it. `),
    change.fault,
    button("", () => openForm({ refused: change }), "Mend it (n)"),
    button("", () => dropPattern(change), "Drop it"),
  );
}

function tagsAlert() {
  const { refused } = outbox;
  if (!refused.length) return null;
  const item = ({ kwic_id, after, is_undo, reason }) => {
    const line = study.lines.get(kwic_id);
    const words = line ? `“…${line.left.slice(-30)} ${line.node} ${line.right.slice(0, 30)}…”` : kwic_id;
    const what = is_undo ? "Undo" : after.length ? `Tag ${after.map(tagText).join(", ")}` : "Untagging";
    return element("li", "", `${what} of ${words} ${reason}`);
  };
  const dismiss = () => {
    outbox.refused = [];
    store();
    changed();
  };
  const heading = element("b", "", `${counted(refused.length, "change")} could not be saved.`);
  const items = element("ul", "", ...refused.slice(-MOST_LISTED).map(item));
  return element("div", "", heading, button("", dismiss, "Dismiss"), items);
}

function entryNotice() {
  const dismiss = () => {
    link.isEntryChanged = false;
    changed();
  };
  const text = "The entry was changed elsewhere. Check the patterns and their keys before you go on.";
  return link.isEntryChanged && element("div", "notice", text, button("", dismiss, "Dismiss (Esc)"));
}

addEventListener("beforeunload", (event) => {
  const isAtRisk = outbox.waiting.length && (link.fault || !outbox.isStored);
  if (isAtRisk || isWriting()) event.preventDefault();
});
