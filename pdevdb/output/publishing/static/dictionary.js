// Search. Without this script the page still shows every entry.
const input = document.querySelector("input");
const status = document.querySelector("[role=status]");
const links = document.querySelectorAll("nav a");
const statusAtRest = status.textContent;

/** Return the text in lower case and without accents, so that "perche" finds "Perché". */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const entries = [...document.querySelectorAll("article")].map((article, index) => ({
  article,
  link: links[index],
  headword: plain(article.querySelector(".headword").textContent),
  patterns: [...article.querySelectorAll(".pattern")].map((section) => ({
    section,
    text: plain(section.querySelector(".wording").textContent),
  })),
}));

/** Show the patterns that have every word of the query, and all patterns of a headword that starts with it. */
function search() {
  const query = plain(input.value).trim();
  const words = query.split(/\s+/);
  let found = 0;
  for (const entry of entries) {
    const isHeadword = entry.headword.startsWith(query);
    for (const pattern of entry.patterns) {
      pattern.section.hidden = !isHeadword && !words.every((word) => pattern.text.includes(word));
    }
    entry.article.hidden = entry.link.hidden = entry.patterns.every((pattern) => pattern.section.hidden);
    found += entry.article.hidden ? 0 : 1;
  }
  if (!query) {
    status.textContent = statusAtRest;
  } else if (found) {
    status.textContent = `${found} of ${statusAtRest} match “${input.value.trim()}”`;
  } else {
    status.textContent = `Nothing matches “${input.value.trim()}”. Try fewer words, or a verb's base form.`;
  }
  // Other entries may mention the word, but its own is the one wanted.
  const own = entries.find((entry) => entry.headword === query);
  if (own) {
    own.article.scrollIntoView();
  } else {
    window.scrollTo(0, 0);
  }
}

document.querySelector("search").hidden = false;
input.addEventListener("input", search);
