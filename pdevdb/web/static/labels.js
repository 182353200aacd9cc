// How a pattern is known on the page: its key, its colour, and its chip.

import { element } from "./dom.js";
import { NO_PATTERN, patternOf, study } from "./study.js";
import { advice } from "./sync.js";

const DIGITS = [..."1234567890"];
const LETTERS = [..."behijklmoqvwy"]; // those that no command has
const HUES = 8;

// Return the patterns by key. Patterns 1 to 10 have their own digit, so a digit never stands for another number.
export function keyed() {
  const isNumbered = study.patterns.some(({ pattern_id }) => /^\d+$/.test(pattern_id));
  const spare = isNumbered ? [...LETTERS] : [...DIGITS, ...LETTERS];
  const keys = new Map(NO_PATTERN.map((pattern) => [pattern.key, pattern]));
  for (const pattern of study.patterns) {
    const key = /^([1-9]|10)$/.test(pattern.pattern_id) ? pattern.pattern_id.at(-1) : spare.shift();
    if (key) keys.set(key, pattern);
  }
  return keys;
}

export function hueOf(id) {
  const place = study.patterns.findIndex(({ pattern_id }) => pattern_id === id);
  return place < 0 ? "" : `hue${place % HUES}`;
}

// As in 2, 2.f or u.
export function tagText({ pattern_id, exploitation }) {
  const name = NO_PATTERN.find((each) => each.pattern_id === pattern_id)?.key ?? pattern_id;
  return exploitation ? `${name}.${exploitation[0]}` : name;
}

const KINDS = {
  own: { sign: "", title: "Your tag" },
  other: { sign: "", title: "Other people's tag" },
  guess: { sign: "?", title: "The classifier's guess, which is not stored" },
  unsaved: { sign: " !", title: "Not saved" },
};

export function chip(tags, kind) {
  const text = tags.map(tagText).join(", ");
  const made = element("span", `chip ${kind} ${hueOf(tags[0]?.pattern_id)}`, text + KINDS[kind].sign);
  made.title = `${KINDS[kind].title}: ${text}`;
  return made;
}

export function guessFor(id) {
  const [pattern_id, confidence, runnerUp] = advice.guesses.get(id) ?? [];
  // A classifier that has met one tag gives it to every line, which is no suggestion.
  return runnerUp && patternOf(pattern_id) && !study.tags.has(id) ? { pattern_id, confidence } : null;
}
