// Figures, tables, the window on a KWIC, and moving between pages. Users' text is only ever set as text, never as markup.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const json = (script) => JSON.parse(script.textContent);
const theme = json(document.getElementById("theme"));
const flags = new Map(json(document.getElementById("flags")).map((row) => [row.annotator, row.flag]));
const copies = (nodes) => nodes.map((node) => node.cloneNode(true));
const dialog = document.getElementById("kwic");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A figure is drawn when its page opens, even in a closed fold so that it can be printed, and when its width changes.

async function draw(chart) {
  const width = chart.clientWidth || chart.closest("section, article").clientWidth;
  if (!width || width === chart.drawnAt || getComputedStyle(chart).display === "none") return;
  chart.drawnAt = width;
  const spec = json(chart.querySelector("script"));
  const here = { room: width - 12, letter: 1 };
  for (const parameter of spec.params ?? []) parameter.value = here[parameter.name] ?? parameter.value;
  if (spec.autosize) spec.width = Math.min(640, width);
  const legend = { ...theme.legend, columns: width < 480 ? 1 : 3 };
  const place = chart.querySelector("div") ?? chart.appendChild(element("div"));
  // With `ast`, Vega interprets its expressions, since the page forbids eval.
  const options = { config: { ...theme, legend }, renderer: "svg", actions: false, tooltip: false, ast: true };
  const { view } = await vegaEmbed(place, spec, options);
  chart.querySelector(".pinned")?.remove();
  const isWider = chart.scrollWidth > chart.clientWidth + 12;
  chart.closest("figure").classList.toggle("wider", isWider);
  if (isWider && place.querySelector(".role-axis")) pinRowNames(place, view);
  view.addEventListener("click", (_, item) => {
    if (item?.datum?.kwic) showKwic(chart.closest("article"), item.datum.kwic, [item.datum.pattern]);
  });
}

// A copy of a wide figure's left margin stays in place while the rest scrolls under it.
function pinRowNames(place, view) {
  const margin = place.querySelector("svg").cloneNode(true);
  const width = view.padding().left + view.origin()[0];
  margin.removeAttribute("viewBox");
  margin.setAttribute("width", width);
  const pinned = element("span", "pinned", margin);
  pinned.ariaHidden = "true";
  place.prepend(pinned);
}

function drawSoon(chart) {
  clearTimeout(chart.waiting);
  chart.waiting = setTimeout(draw, 20, chart);
}

const resized = new ResizeObserver((changes) => {
  for (const change of changes) if (change.contentRect.width) drawSoon(change.target);
});
all(".chart").forEach((chart) => resized.observe(chart));

// Tables

function sortBy(heading) {
  const table = heading.closest("table");
  const numeric = heading.classList.contains("n");
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
  all("thead th", table).forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = descending ? "descending" : "ascending";
  const natural = new Intl.Collator(undefined, { numeric: true }).compare;
  const keyed = all("tbody tr", table).map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.sort ?? cell.textContent.trim() };
  });
  const compare = (a, b) => (numeric ? a - b : natural(a, b)) * (descending ? -1 : 1);
  keyed.sort((a, b) => !a.key - !b.key || compare(a.key, b.key)); // empty cells stay last
  table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
}

for (const heading of all(".sortable thead th")) {
  heading.replaceChildren(element("button", "", heading.textContent.trim()));
  heading.addEventListener("click", () => sortBy(heading));
}
for (const box of all("input[type=search]")) {
  box.addEventListener("input", () => {
    const wanted = box.value.trim().toLowerCase();
    const rows = all(".sortable tbody tr", box.closest("section"));
    for (const row of rows) {
      row.hidden = !(row.cells[0].textContent + row.cells[1].textContent).toLowerCase().includes(wanted);
    }
    const found = rows.filter((row) => !row.hidden).length;
    const outcome = found ? `${found} of ${rows.length} match.` : `No lemma in this table matches “${box.value.trim()}”.`;
    box.nextElementSibling.textContent = wanted ? outcome : "";
  });
}

// KWICs

function readEntry(article) {
  if (article.entry) return article.entry;
  const judged = json(article.querySelector(".judgments"));
  const kwics = new Map();
  all(".all button", article).forEach((line, n) => kwics.set(line.firstChild.textContent, { line, ...judged.kwics[n] }));
  const patterns = all(".patterns tbody tr", article).map((row, place) => ({
    place,
    id: judged.patterns[place],
    label: row.cells[0].textContent,
    about: all("p", row),
  }));
  article.entry = { kwics, patterns };
  return article.entry;
}

function patternRow(pattern, { values, annotators }, isChosen) {
  const cells = annotators.map(([, scores, best]) => {
    const isBest = best.includes(pattern.id);
    const mark = element("span", isBest ? "best" : "", scores[pattern.place] ?? "");
    if (isBest) mark.title = "Chosen as the best pattern";
    return element("td", "score", mark);
  });
  if (values.length) cells.unshift(element("td", "score value", values[pattern.place]?.toFixed(2) ?? ""));
  const name = element("th", "", element("b", "", pattern.label), ...copies(pattern.about));
  return element("tr", isChosen ? "chosen" : "", name, ...cells);
}

function headingRow({ values, annotators }) {
  const names = annotators.map(([name]) => (flags.has(name) ? `${name} (${flags.get(name)})` : name));
  const isCrowded = names.join("").length > dialog.parentNode.clientWidth / 16;
  const cells = names.map((name) => element("th", isCrowded ? "score upright" : "score", element("span", "", name)));
  if (values.length) cells.unshift(element("th", "score", "Appropri\u00adateness"));
  return element("tr", "", element("th", "", "Pattern"), ...cells);
}

function showKwic(article, id, chosen) {
  const { kwics, patterns } = readEntry(article);
  const kwic = kwics.get(id);
  const picked = kwic.annotators.flatMap(([, , best]) => best);
  const others = [...new Set(picked)].filter((tag) => !patterns.some((pattern) => pattern.id === tag));
  const isChosen = (pattern) => chosen.includes(pattern.id);
  const value = (pattern) => kwic.values[pattern.place];
  const shown = [...patterns, ...others.map((tag) => ({ id: tag, label: tag, about: [] }))]
    .filter((pattern) => value(pattern) != null || picked.includes(pattern.id))
    .sort((a, b) => isChosen(b) - isChosen(a) || (value(b) ?? 0) - (value(a) ?? 0));

  dialog.querySelector("h3").textContent = `${article.querySelector("h2").textContent}, KWIC ${id}`;
  dialog.querySelector("blockquote").replaceChildren(...copies(all("span, em", kwic.line)));
  dialog.querySelector("#crowd").hidden = !kwic.cut;
  dialog.querySelector("thead").replaceChildren(headingRow(kwic));
  dialog.querySelector("tbody").replaceChildren(...shown.map((pattern) => patternRow(pattern, kwic, isChosen(pattern))));
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close(); // a click on the backdrop
  const line = target.closest(".kwics button, .grid tbody");
  if (!line) return;
  const named = JSON.parse(line.parentNode.dataset.patterns ?? "[]");
  const cell = target.closest(".grid td");
  const chosen = line.matches("button") ? named : [named[cell?.cellIndex]];
  showKwic(line.closest("article"), line.querySelector("i").textContent, chosen);
});

// Moving between pages. Back returns the keyboard to the link by which a page was left.

const studyTitle = document.title;
const leftBy = new Map();
let followedLink = false;

function showPage() {
  const article = document.getElementById(location.hash.slice(1))?.closest("article");
  // Firefox forgets the address's target when it prints.
  for (const page of all("article")) page.classList.toggle("shown", page === article);
  document.title = article ? `${article.querySelector("h2").textContent} · ${studyTitle}` : studyTitle;
  document.getElementById("no-page").hidden = Boolean(article) || !location.hash.startsWith("#lemma-");
  all(".chart", article ?? document.getElementById("study")).forEach(drawSoon);
}

function moveFocus() {
  const link = followedLink ? null : leftBy.get(location.hash);
  followedLink = false;
  if (link) return link.focus();
  const place = document.getElementById(location.hash.slice(1));
  const heading = place?.querySelector("h1, h2") ?? place;
  if (!heading) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere || link.hash === location.hash) return;
  leftBy.set(location.hash, link);
  followedLink = true;
});
addEventListener("hashchange", () => {
  dialog.close();
  showPage();
  moveFocus();
});
addEventListener("load", showPage);

// Paper has no folds to open.

addEventListener("beforeprint", () => {
  const closed = all("details:not([open])");
  const setOpen = (open) => closed.forEach((fold) => (fold.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
