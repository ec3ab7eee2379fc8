// The chance of winning over a game. A click goes to that move.

import { el, svg } from "../common/dom.js";
import { percent } from "../common/words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [330, 130, 36, 10, 12, 22];
const NUMBERED = 5; // The other mistakes are dots.

export function drawChart({ chances, mistakes }, goTo) {
  const last = Math.max(1, chances.length - 1);
  const x = (move) => LEFT + ((WIDTH - LEFT - RIGHT) * move) / last;
  const y = (chance) => HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * chance;
  const line = chances.map((chance, move) => `${x(move).toFixed(1)},${y(chance).toFixed(1)}`).join(" ");
  const grid = [0, 0.5, 1].map((chance) => [
    svg("line", { class: "grid", x1: x(0), x2: x(last), y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
  ]);
  const mistake = ({ moves_before: move }, rank) =>
    svg(
      "g",
      { class: "mistake", "data-move": move, transform: `translate(${x(move)} ${y(chances[move])})` },
      svg("circle", { r: rank < NUMBERED ? 7.5 : 3 }),
      rank < NUMBERED && svg("text", { y: 3.5, "text-anchor": "middle" }, `${rank + 1}`),
    );
  const cursor = svg("line", { class: "cursor", y1: y(1), y2: y(0) });
  const onclick = (event) => {
    const box = chart.getBoundingClientRect();
    const across = (((event.clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT);
    goTo(Number(event.target.closest(".mistake")?.dataset.move ?? Math.round(last * across)));
  };
  const chart = svg(
    "svg",
    { class: "chart chances", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The chance of winning after each move", onclick },
    grid,
    svg("polygon", { class: "under", points: `${x(0)},${y(0)} ${line} ${x(chances.length - 1)},${y(0)}` }),
    svg("polyline", { class: "course", points: line }),
    cursor,
    mistakes.map(mistake).reverse(),
    svg("text", { x: x(0), y: HEIGHT - 5 }, "The deal"),
    svg("text", { x: x(last), y: HEIGHT - 5, "text-anchor": "end" }, `Move ${chances.length - 1}`),
  );
  const heading = el("h2");
  const pointAt = (move) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(move));
    heading.textContent = `Chance of winning: ${percent(chances[move])}`;
  };
  return { element: el("section", { class: "panel" }, heading, chart), pointAt };
}
