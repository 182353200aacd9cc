// Start the tagging page, and join its parts.

import { choose, drawPrompt, listen } from "./commands.js";
import { drawEntry, openForm } from "./entry.js";
import { drawLines } from "./lines.js";
import { openOutbox, outbox } from "./outbox.js";
import { drawStatus } from "./status.js";
import { keepInStep, refreshAdvice } from "./sync.js";
import { list, reorder, show, takeInLines } from "./views.js";

const on = (name, action) => document.addEventListener(name, action);

on("redraw", () => {
  drawStatus();
  if (!list.isOpen) return;
  drawLines();
  drawPrompt();
  drawEntry(choose);
  refreshAdvice();
});
on("lines-read", () => (list.isOpen ? takeInLines() : show("next")));
on("advised", reorder);
on("tags-refused", reorder);
on("pattern-refused", ({ detail: refused }) => {
  // Someone who has gone on tagging would type their next keys into the form.
  if (outbox.waiting.length === 1) openForm({ refused });
});

await openOutbox();
listen();
keepInStep();
