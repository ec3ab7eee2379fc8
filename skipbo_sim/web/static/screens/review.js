// A review's panels: the verdict, the decisions that cost something, and luck against play.

import { el } from "../common/dom.js";
import { percent } from "../common/words.js";

const PARTS = { luck: "Luck", play: "Own play", others_play: "The others' play", unexplained: "Unexplained" };
const FIRST_MISTAKES = 5;

export const retryAddress = (key, seat, mistake) => `#/retry/${key}?seat=${seat}&move=${mistake.moves_before}`;

function signed(change) {
  const size = percent(Math.abs(change));
  return size === "0%" ? size : `${change < 0 ? "−" : "+"}${size}`;
}

export function firstRetry({ mistakes, seat, is_own: isOwn }, key, kind) {
  const words = isOwn ? "Learn from your mistakes" : "Look for better moves";
  return mistakes.length && el("a", { class: kind, href: retryAddress(key, seat, mistakes[0]) }, words);
}

export function drawVerdict(review, key) {
  const { verdict, warnings } = review;
  return el(
    "section",
    { class: "panel verdict", "aria-label": "The verdict" },
    el("p", {}, verdict),
    warnings.map((warning) => el("p", { class: "faint" }, warning)),
    firstRetry(review, key, "button primary"),
  );
}

export function drawAccount(review) {
  const largest = Math.max(0.01, ...Object.keys(PARTS).map((part) => Math.abs(review[part])));
  const row = (words, figure, bar) => el("tr", {}, el("th", { scope: "row" }, words), el("td", {}, figure), el("td", { class: "gauge" }, bar));
  const part = ([name, words]) => {
    const style = { width: `${(50 * Math.abs(review[name])) / largest}%` };
    return row(words, signed(review[name]), el("i", { class: review[name] < 0 ? "loss" : "gain", style }));
  };
  return el(
    "section",
    { class: "panel account", "aria-label": "Luck or play" },
    el("h2", {}, "Luck or play?"),
    el("p", { class: "faint" }, "What raised and what lowered the chance of winning, summed over the game."),
    el("table", {}, row("Before the deal", percent(review.start)), Object.entries(PARTS).map(part), row("In the end", percent(review.result))),
    el("details", {}, el("summary", {}, "How to read this"), review.sentences.map((words) => el("p", { class: "faint" }, words))),
  );
}

export const drawAnswer = ({ better, reason }) =>
  el("div", { class: "answer" }, el("p", {}, el("b", {}, "Better: "), better.turn_words), el("p", { class: "reason" }, reason));

// `look(mistake, withAnswer)` shows one on the table. An answer stays hidden until it is asked for.
export function drawMistakes({ mistakes, mistakes_title: title, mistakes_sentences: sentences, seat }, key, look) {
  const item = (mistake, rank) => {
    const answer = el("div", { hidden: true }, drawAnswer(mistake));
    const toggle = () => {
      answer.hidden = !answer.hidden;
      toggler.textContent = answer.hidden ? "Show the answer" : "Hide the answer";
      look(mistake, !answer.hidden);
    };
    const toggler = el("button", { onclick: toggle }, "Show the answer");
    const summary = el(
      "button",
      { class: "bare decision", "data-moves": mistake.moves_before, onclick: () => look(mistake, !answer.hidden) },
      el("span", { class: "cost" }, `cost ${mistake.cost_words}`),
      el("strong", {}, el("i", { class: "rank" }, `${rank + 1}`), `Turn ${mistake.turn}`, mistake.missed && `: missed ${mistake.missed}`),
      el("span", {}, el("b", {}, "In the game: "), `${mistake.played.words}.`),
    );
    const retry = el("a", { class: "button", href: retryAddress(key, seat, mistake) }, "Try it again");
    return el("li", { hidden: rank >= FIRST_MISTAKES }, summary, answer, el("div", { class: "buttons" }, retry, toggler));
  };
  const items = mistakes.map(item);
  const showAll = () => {
    for (const one of items) one.hidden = false;
    items[FIRST_MISTAKES].querySelector("button").focus();
    more.remove();
  };
  const more = el("button", { onclick: showAll }, `Show all ${mistakes.length}`);
  return el(
    "section",
    { class: "panel mistakes", "aria-label": "Decisions that cost something" },
    el("h2", {}, "Decisions that cost something"),
    el("p", { class: "faint" }, `${title}.`),
    mistakes.length && el("ol", {}, items),
    mistakes.length > FIRST_MISTAKES && more,
    sentences.map((words) => el("p", { class: "faint" }, words)),
  );
}
