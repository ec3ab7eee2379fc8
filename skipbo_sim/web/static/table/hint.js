// The best moves, their chances and their reasons.

import { el } from "../common/dom.js";
import { percent } from "../common/words.js";

export const restOfTurn = (steps) => steps.length && el("span", { class: "then" }, `Then: ${steps.join(". ")}.`);

// Shows the best move on the table at once, and any other when it is clicked.
export function drawHint({ moves }, seat, arrows) {
  const point = (rank) => {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", `${at === rank}`));
    arrows.show({ seat, gesture: moves[rank].gesture, kind: "better", word: rank ? `No. ${rank + 1}` : "Best" });
  };
  const buttons = moves.map(({ words, chance, reason, then }, rank) =>
    el(
      "button",
      { class: "option", onclick: () => point(rank) },
      el("span", { class: "figure" }, percent(chance, 1)),
      el("strong", {}, words),
      restOfTurn(then),
      el("span", { class: "reason" }, reason),
    ),
  );
  point(0);
  const method = el("p", { class: "faint" }, "The figure is your chance of winning the game, as the strongest bot estimates it.");
  return el("section", { class: "panel hint", "aria-label": "Hint" }, el("h2", {}, "The best moves"), buttons, method);
}
