// Moves shown on the table without being made: an arrow from the card to its place, and a word.

import { el, refill, svg } from "../common/dom.js";

function arrow(start, end, kind) {
  const [x1, y1, x2, y2] = [...start, ...end];
  // It bends towards this point, so that it comes in upright. Two arrows bend apart.
  const apart = kind === "played" ? -35 : 35;
  const isLevel = Math.abs(y2 - y1) < 70;
  const [x, y] = isLevel ? [(x1 + x2) / 2, Math.min(y1, y2) - 85 - apart] : [x2 + 0.2 * (x1 - x2) + apart, y1 + 0.3 * (y2 - y1) + apart / 2];
  const angle = (Math.atan2(y2 - y, x2 - x) * 180) / Math.PI;
  const shape = svg(
    "svg",
    { class: kind },
    svg("path", { class: "shaft", d: `M${x1} ${y1} Q${x} ${y} ${x2} ${y2}` }),
    svg("path", { class: "head", d: "M9 0L-11 -11V11Z", transform: `translate(${x2} ${y2}) rotate(${angle})` }),
  );
  return { shape, middle: [(x1 + 2 * x + x2) / 4, (y1 + 2 * y + y2) / 4] };
}

export class Arrows {
  constructor(table) {
    this.table = table;
    this.marks = [];
    this.layer = el("div", { class: "arrows", "aria-hidden": "true" });
    table.element.append(this.layer);
    new ResizeObserver(() => this.draw()).observe(table.element);
  }

  // Each mark has a seat, a gesture, a word, a kind ("better" or "played"), and perhaps the move's words.
  show(...marks) {
    this.marks = marks;
    this.draw();
  }

  draw() {
    const frame = this.table.element.getBoundingClientRect();
    // Towards the other end, so that the arrow leaves the card's number free.
    const point = (element, other) => {
      const box = element.getBoundingClientRect();
      const isAbove = !other || other.getBoundingClientRect().top <= box.top;
      return [box.left + box.width / 2 - frame.left, box.top + box.height * (isAbove ? 0.08 : 0.9) - frame.top];
    };
    const drawn = this.marks.map(({ seat, gesture, word, words, kind }) => {
      const { from, to } = this.table.ends(seat, gesture);
      // A review has no buttons, so a move that was made with one is spelled out over the hand.
      const hand = !from && !to && words && this.table.spotsOf(seat).find((one) => one.dataset.spot === "hand");
      if (!from && !to && !hand) return [];
      const { shape, middle } = from && to ? arrow(point(from, to), point(to, from), kind) : { middle: point(from ?? to ?? hand) };
      const style = { left: `${middle[0]}px`, top: `${middle[1]}px` };
      return [shape, el("span", { class: `tag ${kind}${shape ? "" : " above"}`, style }, hand ? `${word}: ${words}` : word)];
    });
    refill(this.layer, drawn);
  }
}
