// Moves shown on the table without being made: an arrow from the card to its place, and a word.

import { el, refill, svg } from "../common/dom.js";
import { freePlace } from "./free-place.js";

const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]; // Where on its arrow a tag may sit, the best first.

// Towards the other end, so that the arrow leaves the card's number free.
function edgeOf(element, other) {
  const box = element.getBoundingClientRect();
  const isAbove = !other || other.getBoundingClientRect().top <= box.top + box.height / 2;
  return { x: box.left + box.width / 2, y: box.top + box.height * (isAbove ? 0.06 : 0.88) };
}

function arrow(start, end, kind, frame) {
  // It bends towards this point, so that it comes in upright. Two arrows bend apart.
  const apart = kind === "played" ? -25 : 25;
  const bend =
    Math.abs(end.y - start.y) < 40
      ? { x: (start.x + end.x) / 2, y: Math.min(start.y, end.y) - 75 - apart }
      : { x: end.x + 0.2 * (start.x - end.x) + apart, y: start.y + 0.3 * (end.y - start.y) };
  const angle = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  const at = ({ x, y }) => `${x - frame.left} ${y - frame.top}`;
  const shape = svg(
    "svg",
    { class: kind },
    svg("path", { class: "shaft", d: `M${at(start)} Q${at(bend)} ${at(end)}` }),
    svg("path", { class: "head", d: "M8 0L-9 -9V9Z", transform: `translate(${at(end)}) rotate(${angle})` }),
  );
  const along = (part, axis) => (1 - part) ** 2 * start[axis] + 2 * part * (1 - part) * bend[axis] + part ** 2 * end[axis];
  return { shape, points: ALONG.map((part) => ({ x: along(part, "x"), y: along(part, "y") })) };
}

export class Arrows {
  constructor(table) {
    this.table = table;
    this.marks = [];
    this.layer = el("div", { class: "arrows", "aria-hidden": "true" });
    table.element.append(this.layer);
    table.element.addEventListener("fitted", () => this.draw());
    table.element.addEventListener("scroll", () => this.draw(), true);
  }

  // Each mark has a seat, a gesture, a word, a kind ("better" or "played"), and perhaps the move's words.
  show(...marks) {
    this.marks = marks;
    for (const { seat, gesture } of this.table.element.matches(".cramped") ? marks : []) {
      for (const end of Object.values(this.table.ends(seat, gesture))) end?.scrollIntoView({ block: "nearest" });
    }
    this.draw();
  }

  draw() {
    refill(this.layer);
    for (const marked of this.table.element.querySelectorAll("[data-marked]")) delete marked.dataset.marked;
    for (const mark of this.marks) this.drawMark(mark);
  }

  drawMark({ seat, gesture, word, words, kind }) {
    const { from, to } = this.table.ends(seat, gesture);
    // A review has no buttons, so a move that was made with one is spelled out near the hand.
    const hand = !from && !to && words && this.table.spotNamed("hand", seat);
    if (!from && !to && !hand) return;
    const frame = this.table.element.getBoundingClientRect();
    const { shape, points } = from && to ? arrow(edgeOf(from, to), edgeOf(to, from), kind, frame) : { shape: null, points: [edgeOf(from ?? to ?? hand)] };
    if (from ?? to) (from ?? to).dataset.marked = kind;
    if (to?.matches("button")) return; // Its ring says enough, and a tag would lie on the message.
    const tag = el("span", { class: `tag ${kind}` });
    this.layer.append(...[shape, tag].filter(Boolean));
    const text = hand ? `${word}: ${words}` : word;
    tag.textContent = text;
    const size = tag.getBoundingClientRect();
    tag.textContent = ""; // Or it would keep clear of its own words.
    const { x, y } = freePlace(this.table.element, size, points);
    tag.textContent = text;
    tag.style.setProperty("translate", `${x - frame.left - size.width / 2}px ${y - frame.top - size.height / 2}px`);
    tag.classList.add("placed");
  }
}
