import { el } from "./dom.js";

export function topBar(title, ...controls) {
  document.title = `${title} · skipbo-sim`;
  const home = el("a", { class: "button", href: "#/", "aria-label": "All games" }, "‹", el("span", { class: "wide" }, " Games"));
  return el("header", { class: "top-bar" }, home, el("h1", {}, title), el("nav", {}, controls));
}
