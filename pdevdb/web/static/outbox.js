// The changes that are not yet in the file, in the order typed. The browser stores them until they are.
// A change is {tab, step, seen} with either {lines, is_undo} or, for a pattern, {before, after, is_draft}.

import { identity } from "./server.js";

const PREFIX = `${identity}:outbox:`;
const TAB_KEY = `${identity}:tab`;
const MOST_UNDONE = 300;
const LOCK_WAIT = 1000; // for a reloaded page to let go of its name

export const outbox = {
  waiting: [],
  refused: [], // tags that the study would not take: {kwic_id, after, is_undo, reason}
  isStored: true,
};
// What a reload keeps, and a closed tab does not.
export const tab = { name: "", step: 0, undoable: [] };

// A tab holds a lock on its name for life. That tells a reload from a copied tab, and an open tab from a closed one.
function holdName(name) {
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(true));
    const signal = AbortSignal.timeout(LOCK_WAIT);
    navigator.locks.request(PREFIX + name, { signal }, hold).catch(() => resolve(false));
  });
}

export async function openOutbox() {
  const earlier = JSON.parse(sessionStorage.getItem(TAB_KEY));
  if (earlier && (await holdName(earlier.name))) {
    Object.assign(tab, earlier);
    takeOver(PREFIX + tab.name);
  } else {
    tab.name = crypto.randomUUID().slice(0, 8);
    await holdName(tab.name);
  }
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    await navigator.locks.request(key, { ifAvailable: true }, (isClosed) => {
      if (isClosed && takeOver(key) && store()) localStorage.removeItem(key);
    });
  }
}

function takeOver(key) {
  const left = JSON.parse(localStorage.getItem(key));
  outbox.waiting.push(...(left?.waiting ?? []));
  outbox.refused.push(...(left?.refused ?? []));
  return left;
}

export function post(change) {
  tab.step += 1;
  outbox.waiting.push({ ...change, tab: tab.name, step: tab.step });
  store();
}

// Return the changes for one request: a pattern, or the tags up to the next pattern.
export function nextBatch() {
  const [first] = outbox.waiting;
  if (!first.lines) return [first];
  const end = outbox.waiting.findIndex((change) => !change.lines || change.tab !== first.tab);
  return outbox.waiting.slice(0, end < 0 ? undefined : end);
}

export function store() {
  const { waiting, refused } = outbox;
  tab.undoable = tab.undoable.slice(-MOST_UNDONE);
  try {
    // The step goes first: after a reload, one that was used twice would pass for a repeat and be skipped.
    sessionStorage.setItem(TAB_KEY, JSON.stringify({ ...tab, undoable: [] }));
    if (waiting.length || refused.length) localStorage.setItem(PREFIX + tab.name, JSON.stringify({ waiting, refused }));
    else localStorage.removeItem(PREFIX + tab.name);
    sessionStorage.setItem(TAB_KEY, JSON.stringify(tab));
    outbox.isStored = true;
  } catch {
    outbox.isStored = false; // The browser's storage is full. The page still has the changes.
  }
  return outbox.isStored;
}
