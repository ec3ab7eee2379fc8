// Building elements. Text only ever becomes a text node, so no name can turn into markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

// So that a child can be written as `condition && child`.
const present = (children) => children.flat(3).filter(Boolean);

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces the children. Whatever had the keyboard's focus gets it again, by its `data-focus`.
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.getAttribute("data-focus");
  element.replaceChildren(...present(children));
  if (focused) element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

const SAME_PLACE = 12; // Pixels. A phone also counts two quick taps on neighbours as a double tap.
let [lastClick, isRepeat] = [null, false];

addEventListener(
  "click",
  (click) => {
    const distance = lastClick ? Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY) : Infinity;
    [lastClick, isRepeat] = [click, click.detail > 1 && distance < SAME_PLACE];
  },
  true,
);

// A click handler that ignores the second click of a double click: for what must not happen twice.
export const single = (handle) => (event) => isRepeat || handle(event);

// Keys that work anywhere on a screen, except while typing or in a dialog.
export function onKeys(handlers, signal) {
  const handle = (event) => {
    const isTaken = event.target.closest("input:not([type=checkbox], [type=range]), select, dialog");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!Object.hasOwn(handlers, key)) return;
    event.preventDefault();
    handlers[key](event);
  };
  addEventListener("keydown", handle, { signal });
}
