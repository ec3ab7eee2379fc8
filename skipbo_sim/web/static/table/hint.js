// The best moves, their chances and their reasons.

import { el } from "../common/dom.js";

const rankWord = (rank) => (rank ? `No. ${rank + 1}` : "Best");

// For a message: the move, and then why.
export function hintWords({ moves }, rank) {
  const { words, reason, chance_words: chance } = moves[rank];
  return [`${rankWord(rank)}: ${words}.`, `${reason} Chance of winning: ${chance}.`];
}

// Shows the best move on the table at once, and any other when it is clicked. It calls `tell(rank)`.
export function drawHint({ moves }, seat, arrows, tell = null) {
  const point = (rank) => {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", `${at === rank}`));
    arrows.show({ seat, gesture: moves[rank].gesture, kind: "better", word: rankWord(rank) });
    tell?.(rank);
  };
  const buttons = moves.map(({ words, chance_words: chance, reason, then, turn_words: turn }, rank) =>
    el(
      "button",
      { class: "option", onclick: () => point(rank) },
      el("span", { class: "figure" }, chance),
      el("strong", {}, words),
      then.length && el("span", { class: "then" }, turn.replace(`${words}. `, "").replace(/^(?!Then)/, "Then: ")),
      el("span", { class: "reason" }, reason),
    ),
  );
  point(0);
  const method = el("p", { class: "faint" }, "The figure is your chance of winning the game, as the strongest bot estimates it.");
  return el("section", { class: "panel hint", "aria-label": "Hint" }, el("h2", {}, "The best moves"), buttons, method);
}
