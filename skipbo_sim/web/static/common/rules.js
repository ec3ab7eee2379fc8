// The Rules box: the rules in force at a table, and how to play them on this page.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";

const ON_THIS_PAGE = {
  title: "On this page",
  folded: false,
  sentences: [
    "A gold bar marks each card that you can play or take now.",
    "Pick a card, and the places that take it light up. Then pick one of them, or drag the card there.",
    "Try any other place to learn why the card can't go there.",
    "Hint shows the best move, and when pressed again the next best.",
    "By keyboard: the left and right arrows move, Enter picks, and Escape puts a card back. H asks for a hint, and U takes a move back.",
  ],
};

function drawSection({ title, sentences, folded }) {
  const list = el("ul", {}, sentences.map((sentence) => el("li", {}, sentence)));
  return folded ? el("details", {}, el("summary", {}, title), list) : [el("h3", {}, title), list];
}

export function showRules(game, { rules }) {
  const sections = [...rules, ON_THIS_PAGE].sort((one, other) => Number(one.folded) - Number(other.folded));
  openDialog(`How to play ${game.title}`, () => el("div", { class: "prose" }, el("p", { class: "lead" }, game.pitch), sections.map(drawSection)));
}
