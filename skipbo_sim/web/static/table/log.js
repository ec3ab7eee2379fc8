// What has happened, the latest first.

import { el } from "../common/dom.js";

export function drawLog(log) {
  const turns = new Map();
  for (const entry of log) turns.set(entry.turn, [...(turns.get(entry.turn) ?? []), entry]);
  const line = ({ text, news }) => el("li", {}, [text, ...news].join(" "));
  const turn = ([number, entries]) => [el("h3", {}, `Turn ${number}`), el("ol", {}, entries.reverse().map(line))];
  const lines = log.length ? [...turns].reverse().map(turn) : el("p", { class: "faint" }, "No move yet.");
  return el("section", { class: "panel log", tabindex: 0, "aria-label": "Moves" }, el("h2", {}, "Moves"), lines);
}
