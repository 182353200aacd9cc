// Figures, sorting and the window on a KWIC. Users' text is only ever set as text, never as markup.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const json = (script) => JSON.parse(script.textContent);
const theme = json(document.getElementById("theme"));
const dialog = document.getElementById("kwic");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A figure is drawn when its page or fold opens, and again when its width changes.

async function draw(chart) {
  const spec = json(chart.querySelector("script"));
  const here = { room: chart.clientWidth - 12, letter: 1 };
  for (const parameter of spec.params ?? []) parameter.value = here[parameter.name] ?? parameter.value;
  if (spec.autosize) spec.width = Math.min(640, chart.clientWidth);
  const place = chart.querySelector("div") ?? chart.appendChild(element("div"));
  // With `ast`, Vega interprets its expressions, since the page forbids eval.
  const options = { config: theme, renderer: "svg", actions: false, tooltip: false, ast: true };
  const { view } = await vegaEmbed(place, spec, options);
  chart.closest("figure").classList.toggle("wider", chart.scrollWidth > chart.clientWidth + 12);
  view.addEventListener("click", (_, item) => {
    if (item?.datum?.kwic) showKwic(chart.closest("article"), item.datum.kwic, [item.datum.pattern]);
  });
}

const resized = new ResizeObserver((changes) => {
  for (const { target: chart, contentRect: { width } } of changes) {
    if (!width || width === chart.drawnAt) continue;
    chart.drawnAt = width;
    clearTimeout(chart.waiting);
    chart.waiting = setTimeout(draw, 20, chart);
  }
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
    for (const row of all(".sortable tbody tr", box.closest("section"))) {
      row.hidden = !(row.cells[0].textContent + row.cells[1].textContent).toLowerCase().includes(wanted);
    }
  });
}

// KWICs

function readEntry(article) {
  if (article.entry) return article.entry;
  const judgments = article.querySelector(".judgments");
  const judged = judgments ? json(judgments) : [];
  const kwics = new Map(all(".all button", article).map((line, n) => [line.firstChild.textContent, { line, ...judged[n] }]));
  const patterns = all(".patterns tbody tr", article).map((row, place) => ({
    place,
    id: row.cells[0].textContent,
    about: all("p", row),
  }));
  return (article.entry = { kwics, patterns });
}

function fillLists() {
  const article = document.querySelector(":target")?.closest("article");
  if (!article) return;
  for (const list of all("[data-kwics]:empty", article)) {
    list.append(...JSON.parse(list.dataset.kwics).map((id) => readEntry(article).kwics.get(id).line.cloneNode(true)));
  }
}

function showKwic(article, id, chosen) {
  const { kwics, patterns } = readEntry(article);
  const { line, values, annotators } = kwics.get(id);
  const picked = annotators.flatMap(([, , best]) => best);
  const others = [...new Set(picked)].filter((tag) => !patterns.some((pattern) => pattern.id === tag));
  const shown = [...patterns, ...others.map((tag) => ({ id: tag, about: [] }))]
    .filter((pattern) => values[pattern.place] != null || picked.includes(pattern.id))
    .sort((a, b) => chosen.includes(b.id) - chosen.includes(a.id) || (values[b.place] ?? 0) - (values[a.place] ?? 0));

  const row = (pattern) => {
    const about = pattern.about.map((paragraph) => paragraph.cloneNode(true));
    const cells = annotators.map(([, scores, best]) => {
      const score = scores[pattern.place] ?? "";
      const mark = element("span", best.includes(pattern.id) ? "best" : "", score);
      if (mark.className) mark.title = "Chosen as the best pattern";
      return element("td", "score", mark);
    });
    if (values.length) cells.unshift(element("td", "score value", values[pattern.place]?.toFixed(2) ?? ""));
    const name = element("th", "", element("b", "", pattern.id), ...about);
    return element("tr", chosen.includes(pattern.id) ? "chosen" : "", name, ...cells);
  };
  const headings = [...(values.length ? ["Appropri\u00adateness"] : []), ...annotators.map(([name]) => name)];
  const head = element("tr", "", element("th", "", "Pattern"), ...headings.map((text) => element("th", "score", text)));
  dialog.querySelector("h3").textContent = `${article.querySelector("h2").textContent}, KWIC ${id}`;
  dialog.querySelector("blockquote").replaceChildren(line.lastChild.cloneNode(true));
  dialog.querySelector("thead").replaceChildren(head);
  dialog.querySelector("tbody").replaceChildren(...shown.map(row));
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close(); // a click on the backdrop
  const line = target.closest(".kwics button");
  if (!line) return;
  showKwic(line.closest("article"), line.firstChild.textContent, JSON.parse(line.parentNode.dataset.patterns ?? "[]"));
});
addEventListener("hashchange", () => {
  dialog.close();
  fillLists();
});
addEventListener("load", fillLists);
