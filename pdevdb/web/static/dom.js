// Building the page. A string always becomes a text node, so nobody's text is ever read as HTML.

export const byId = (id) => document.getElementById(id);

export function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

// Redraw a part only if what it shows has changed. A redraw would spoil a click or a selection under way.
const drawn = new WeakMap();
export function draw(part, facts, makeChildren) {
  const signature = JSON.stringify(facts);
  if (drawn.get(part) === signature) return;
  drawn.set(part, signature);
  part.replaceChildren(...makeChildren().filter(Boolean));
}

export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;

// Any module can ask for the page to be drawn again. Several requests in one task lead to one drawing.
let isDue = false;
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    document.dispatchEvent(new Event("redraw"));
  });
}
