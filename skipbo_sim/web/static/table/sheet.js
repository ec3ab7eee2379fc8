// The score sheet, and how a round ended.

import { openDialog } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { drawCard } from "./cards.js";

function drawCosts(cards) {
  const cost = ({ card, points }) => el("li", {}, drawCard(card), el("b", {}, `${points}`));
  return cards.length && el("ul", { class: "costs", "aria-label": "Your cards, and the points for each" }, cards.map(cost));
}

export const drawRound = ({ why, mine, cards }) => [el("p", {}, why), mine && el("p", { class: "mine" }, mine), drawCosts(cards)];

// A row for each seat, the best first, and a column for each of these rounds.
export function drawStandings({ sheet, players, person, outcome }, wanted) {
  const rounds = outcome && sheet.rounds.length === 1 ? [] : wanted; // A game of one round has only its totals.
  const heading = (words) => el("th", { scope: "col" }, words);
  const row = ({ seat, place, total }) =>
    el(
      "tr",
      { class: seat === person && "mine" },
      el("th", { scope: "row" }, el("span", { class: "faint" }, `${place}. `), players[seat - 1].title),
      el("td", { class: "total" }, `${total}`),
      rounds.map(({ points }) => el("td", {}, `${rounds.length > 1 ? "" : "+"}${points[seat - 1]}`)),
    );
  const headings = ["Player", "Total", ...rounds.map(({ number }) => (rounds.length > 1 ? `R${number}` : "This round"))];
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings.map(heading))), el("tbody", {}, sheet.standings.map(row)));
  return [el("p", { class: "aim" }, sheet.note), el("div", { class: "standings", tabindex: 0, role: "group", "aria-label": "Standings" }, table)];
}

export function showSheet(frame) {
  const { rounds } = frame.sheet;
  const story = (round) => el("details", {}, el("summary", {}, round.title), el("div", { class: "prose" }, drawRound(round)));
  openDialog("Score sheet", () => [
    drawStandings(frame, rounds),
    rounds.length ? el("div", {}, rounds.map(story)) : el("p", { class: "faint" }, "No round has ended yet."),
  ]);
}
