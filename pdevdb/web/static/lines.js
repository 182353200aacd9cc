// Draw the line in hand, and the concordance. Only the rows in sight exist, so a long list costs no more.

import { button, byId, changed, counted, draw, element } from "./dom.js";
import { chip, guessFor, hueOf } from "./labels.js";
import { outbox } from "./outbox.js";
import { study } from "./study.js";
import { link } from "./sync.js";
import { about, currentId, list, moveTo, selectGroup, toggle } from "./views.js";

const ROW = 30; // pixels, as --row in the style sheet
const ROWS_ABOVE = 3;
const box = byId("lines");
let followed = "";

box.addEventListener("scroll", changed);
addEventListener("resize", changed);

export function drawLines() {
  for (const tab of document.querySelectorAll("[data-view]")) tab.ariaPressed = tab.dataset.view === list.view;
  byId("about").textContent = about();
  drawCard(study.lines.get(currentId()));

  const rows = withHeadings();
  const cursorRow = list.cursor < list.ids.length ? rows.findIndex((row) => row.place === list.cursor) : rows.length;
  const sheet = byId("rows");
  sheet.style.height = `${rows.length * ROW}px`;
  const position = JSON.stringify([list.view, cursorRow, list.words]);
  if (position !== followed) box.scrollTop = (cursorRow - ROWS_ABOVE) * ROW;
  followed = position;

  const first = Math.floor(box.scrollTop / ROW);
  const inSight = rows.slice(first, first + Math.ceil(box.clientHeight / ROW) + 2).map(described);
  sheet.style.paddingTop = `${first * ROW}px`;
  draw(sheet, inSight, () => inSight.map((row) => (row.heading ? headingRow(row) : lineRow(row))));
}

function drawCard(line) {
  const card = byId("current");
  card.dataset.id = line?.kwic_id ?? "";
  const ending = emptyText();
  draw(card, line ?? ending, () => {
    if (!line) return [element("span", "quiet", ending)];
    return [`${line.left} `, line.node && element("mark", "", line.node), joined(line.right)];
  });
  if (card.dataset.centred === card.dataset.id) return;
  card.dataset.centred = card.dataset.id;
  const frame = byId("card");
  frame.scrollTop = (card.querySelector("mark")?.offsetTop ?? 0) - frame.clientHeight / 2 + ROW / 2;
}

const joined = (right) => (/^[.,;:!?)]/.test(right) ? right : ` ${right}`);

function emptyText() {
  if (!study.lines.size || list.note) return "";
  if (list.words.length) return "No more lines here have those words. Esc shows them all.";
  if (list.view === "tagged") return list.ids.length ? "That was the last line." : "You have tagged no lines yet.";
  return study.tags.size < study.saved.n_lines ? "No more lines in this view." : "Every line is tagged.";
}

function withHeadings() {
  const rows = [];
  let heading = null;
  list.ids.forEach((id, place) => {
    const name = list.headings.get(id);
    if (name && name !== heading?.heading) {
      heading = { heading: name, id, size: 0 };
      rows.push(heading);
    }
    if (heading) heading.size += 1;
    rows.push({ id, place });
  });
  return rows;
}

function described(row) {
  if (row.heading) return row;
  const { id, place } = row;
  const tags = study.tags.get(id) ?? [];
  const label = labelOf(id, tags);
  const hue = label && hueOf(label.tags[0]?.pattern_id);
  const isCurrent = place === list.cursor;
  return { id, place, label, hue, isCurrent, isDone: tags.length > 0, isSelected: list.selected.has(id) };
}

function labelOf(id, tags) {
  if (study.waiting.has(id) && link.fault) return { tags, kind: "unsaved" };
  if (tags.length) return { tags, kind: "own" };
  const refused = outbox.refused.find((each) => each.kwic_id === id && !each.is_undo);
  if (refused) return { tags: refused.after, kind: "unsaved" };
  if (study.others.get(id)) return { tags: [{ pattern_id: study.others.get(id) }], kind: "other" };
  const guess = guessFor(id);
  return guess && { tags: [guess], kind: "guess" };
}

function headingRow({ heading, id, size }) {
  const select = button("", () => selectGroup(id), "Select these");
  return element("div", "heading", element("b", "", heading), element("span", "quiet", counted(size, "line")), select);
}

function lineRow({ id, place, label, isDone, isCurrent, isSelected }) {
  const { left, node, right } = study.lines.get(id);
  const row = element(
    "div",
    `line${isDone ? " done" : ""}${isCurrent ? " current" : ""}`,
    element("span", "", label && chip(label.tags, label.kind)),
    element("span", "left", element("span", "", left.slice(-200))),
    element("span", "right", element("b", "", node), joined(right.slice(0, 200))),
  );
  Object.assign(row, { role: "option", ariaSelected: isSelected });
  row.addEventListener("mousedown", (event) => {
    if (event.shiftKey) {
      const [from, to] = [place, list.cursor].sort((a, b) => a - b);
      list.selected = new Set(list.ids.slice(from, to + 1));
    } else if (event.ctrlKey || event.metaKey) toggle(id);
    moveTo(place);
    followed = JSON.stringify([list.view, withHeadings().findIndex((each) => each.place === place), list.words]);
  });
  return row;
}
