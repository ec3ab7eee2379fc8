// A review's panels: luck against play, and the costliest decisions.

import { el } from "../common/dom.js";
import { percent, points } from "../common/words.js";
import { restOfTurn } from "../table/hint.js";

const PARTS = { luck: "Luck", play: "Own play", others_play: "Others' play", unexplained: "Unexplained" };

export function drawAccount(review) {
  const largest = Math.max(0.01, ...Object.keys(PARTS).map((part) => Math.abs(review[part])));
  const row = (words, figure, bar) => el("tr", {}, el("th", {}, words), el("td", {}, figure), el("td", { class: "gauge" }, bar));
  const part = ([name, words]) => {
    const style = { width: `${(50 * Math.abs(review[name])) / largest}%` };
    return row(words, points(review[name]), el("i", { class: review[name] < 0 ? "loss" : "gain", style }));
  };
  return el(
    "section",
    { class: "panel account", "aria-label": "Luck or play" },
    el("h2", {}, "Luck or play?"),
    el("p", {}, `${review.title}.`),
    review.warnings.map((warning) => el("p", { class: "problem" }, warning)),
    el("table", {}, row("Before the deal", percent(review.start)), Object.entries(PARTS).map(part), row("In the end", percent(review.result))),
    el("details", {}, el("summary", {}, "How to read this"), review.sentences.map((words) => el("p", { class: "faint" }, words))),
  );
}

export function drawMistakes({ mistakes, mistakes_title: title }, showMistake) {
  const option = (mistake, rank) =>
    el(
      "button",
      { class: "option", "data-moves": mistake.moves_before, onclick: () => showMistake(mistake) },
      el("span", { class: "figure loss" }, points(-mistake.cost)),
      el("strong", {}, el("i", { class: "rank" }, `${rank + 1}`), `Turn ${mistake.turn}, move ${mistake.moves_before + 1}`),
      el("span", {}, el("b", {}, "Played: "), `${mistake.played.words}.`),
      el("span", {}, el("b", {}, "Better: "), `${mistake.better.words}.`),
      restOfTurn(mistake.then),
      el("span", { class: "reason" }, mistake.reason),
    );
  return el(
    "section",
    { class: "panel mistakes", "aria-label": "The costliest decisions" },
    el("h2", {}, "The costliest decisions"),
    el("p", { class: "faint" }, mistakes.length ? "Each is judged only by what the player could see. Pick one to see it on the table." : `${title}.`),
    mistakes.map(option),
  );
}
