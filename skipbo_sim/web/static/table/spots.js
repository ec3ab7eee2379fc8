// One place for cards: a pile, a stock, a hand or a group.

import { openDialog } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { counted } from "../common/words.js";
import { drawCard, drawChips, drawGap } from "./cards.js";

const MOST_IN_COLUMN = 4;
const MOST_BACKS = 5;

function drawSlot({ chips, known_empty: knownEmpty }) {
  const door = (isEmpty, at) => {
    const words = `Door ${at + 1}${isEmpty ? ", known to be empty" : ""}`;
    return el("span", { class: isEmpty ? "door empty" : "door", role: "img", title: words, "aria-label": words }, `${at + 1}`);
  };
  return el("div", { class: "slot" }, drawChips(chips), el("div", { class: "doors" }, knownEmpty.map(door)));
}

function deeperCards(spot) {
  const show = (event) => {
    event.stopPropagation();
    openDialog(`${spot.label}, from the top down`, () => el("div", { class: "loose" }, [...spot.cards].reverse().map(drawCard)));
  };
  const hidden = spot.cards.length - MOST_IN_COLUMN;
  const words = `${spot.label}: see all ${spot.cards.length} cards${hidden > 0 ? ` (+${hidden})` : ""}`;
  return el("button", { class: "deeper bare", "aria-label": words, title: words, onclick: show }, hidden > 0 && el("span", {}, `+${hidden}`));
}

function drawCardOf(spot, card) {
  const drawn = drawCard(card);
  if (!spot.takeable?.includes(card.code)) return drawn;
  drawn.classList.add("takeable");
  drawn.title = "The group can do without this card";
  return drawn;
}

// `owner` is the title of whoever laid it.
export function drawSpot(spot, owner = "") {
  const isFaceDown = spot.spread === "row" && !spot.cards[0]?.face;
  const most = { stack: 1, column: MOST_IN_COLUMN, row: isFaceDown ? MOST_BACKS : Infinity }[spot.spread];
  const shown = spot.cards.slice(-most);
  const kinds = ["spot", spot.spread, isFaceDown && "face-down", spot.spread === "stack" && (spot.count ?? spot.cards.length) > 1 && "thick"];
  const count = spot.count !== null && el("b", { class: "count" }, `${spot.count}`);
  const details = [spot.label, owner && `laid by ${owner}`, spot.count !== null && counted(spot.count, "card"), spot.note];
  return el(
    "div",
    { class: kinds.filter(Boolean).join(" "), style: { "--count": shown.length || 1 }, "data-spot": spot.id, role: "group", "aria-label": details.filter(Boolean).join(", ") },
    el("span", { class: "label" }, el("span", {}, spot.label), count),
    owner && el("span", { class: "owner" }, owner),
    spot.slot && drawSlot(spot.slot),
    el(
      "div",
      { class: "cards" },
      shown.length ? shown.map((card) => drawCardOf(spot, card)) : drawGap(),
      spot.spread === "column" && spot.cards.length > 1 && deeperCards(spot),
    ),
    spot.note && el("span", { class: "note" }, spot.note),
  );
}
