// Making a move: pick a card, see where it may go, and put it there. The legal moves are given.

import { el, single } from "../common/dom.js";
import { allowDragging } from "./dragging.js";

const NO_CARD = -1;

// For the moves that need no card. One that isn't legal can still be pressed, to learn why.
export const drawMoveButtons = ({ scene, moves }) =>
  scene.buttons.map(([id, words]) => {
    const isLegal = moves.some((move) => !move.card && move.target === id);
    return el("button", { class: "move", "data-button": id, "data-focus": id, "aria-disabled": `${!isLegal}` }, words);
  });

export class Picking {
  // It calls `make(moves)` for legal clicks, `refuse(attempt)` for others, and `holding(card)`.
  constructor(table, listener) {
    this.table = table;
    this.listener = listener;
    this.frame = this.held = null;
    table.element.addEventListener("click", single((event) => this.click(event.target)));
    table.element.addEventListener("keydown", (event) => {
      if (!event.target.matches(".pickable") || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      if (event.repeat) return;
      this.pick(event.target === this.held ? null : event.target);
      table.element.querySelector(".drop.legal")?.focus();
    });
    allowDragging(table.element, {
      pickUp: (card) => this.hold(card),
      putDown: (spot) => {
        if (!this.held) return;
        if (this.movesTo("").length) this.put("");
        else if (spot && !spot.contains(this.held)) this.put(this.nameOf(spot));
      },
    });
  }

  // After each drawing of the table. A frame without `moves` is only to look at.
  offer(frame) {
    this.frame = frame.moves ? frame : null;
    this.held = null;
    if (!this.frame) return;
    for (const spot of this.table.spots.filter((one) => frame.sources.includes(this.nameOf(one)))) {
      const cards = [...spot.querySelectorAll(".card:not(.gap)")];
      for (const card of spot.matches(".row") ? cards : cards.slice(-1)) this.offerCard(card);
    }
  }

  offerCard(card) {
    const moves = this.movesOf(card);
    const isPlayable = moves.some((move) => !this.frame.ending_targets.includes(move.target));
    card.classList.add("pickable");
    card.classList.toggle("movable", moves.length > 0);
    card.classList.toggle("playable", isPlayable);
    if (isPlayable) card.setAttribute("aria-description", card.closest(".middle") ? "can be taken" : "can be played");
    card.setAttribute("role", "button");
    card.setAttribute("aria-pressed", "false");
    card.tabIndex = moves.length || !card.closest(".groups") ? 0 : -1;
  }

  nameOf(spot) {
    return this.table.nameOf(spot, this.frame.mover);
  }

  attemptWith(card) {
    return card ? { source: this.nameOf(card.closest(".spot")), card: Number(card.dataset.code) } : { source: "", card: NO_CARD };
  }

  movesOf(element) {
    const { source, card } = this.attemptWith(element);
    return this.frame.moves.filter((move) => move.source === source && (move.card?.code ?? NO_CARD) === card);
  }

  movesTo(target) {
    return this.movesOf(this.held).filter((move) => move.target === target);
  }

  click(element) {
    if (!this.frame || element.closest(".bar button:not([data-button]), .board")) return;
    const [card, spot, button] = [".pickable", ".spot", "[data-button]"].map((one) => element.closest(one));
    const name = spot && this.nameOf(spot);
    const isAnotherPick = card && (!this.held || spot.contains(this.held) || card.matches(".playable, .near .row *"));
    if (button) this.press(button.dataset.button);
    else if (isAnotherPick) this.pick(card === this.held ? null : card);
    else if (this.frame.scene.buttons.some(([id]) => id === name) && !this.held) this.press(name);
    else if (spot && this.held && !spot.contains(this.held)) this.put(name);
    else if (this.held) this.hold(null);
    else if (element.closest(".card:not(.gap)")) this.listener.refuse({ ...this.attemptWith(element.closest(".card")), target: null });
  }

  press(button) {
    this.hold(null);
    this.put(button);
  }

  pick(card) {
    this.hold(card);
    if (card && this.movesTo("").length) this.put("");
    else if (card && !this.movesOf(card).length) this.listener.refuse({ ...this.attemptWith(card), target: null });
  }

  put(target) {
    const moves = this.movesTo(target);
    if (moves.length) this.listener.make(moves);
    else this.listener.refuse({ ...this.attemptWith(this.held), target });
  }

  hold(card) {
    const hadFocus = document.activeElement?.matches(".drop");
    this.held?.setAttribute("aria-pressed", "false");
    if (hadFocus) this.held?.focus();
    for (const drop of this.table.element.querySelectorAll(".drop")) drop.remove();
    this.held = card;
    card?.setAttribute("aria-pressed", "true");
    for (const spot of card ? this.table.spots : []) {
      if (this.frame.targets.includes(this.nameOf(spot)) && !spot.contains(card)) this.offerPlace(spot);
    }
    if (!card?.matches(".dragged")) this.table.element.querySelector(".cramped .groups .drop.legal")?.scrollIntoView({ block: "nearest" });
    this.listener.holding(card);
  }

  offerPlace(spot) {
    const labels = [...new Set(this.movesTo(this.nameOf(spot)).map((move) => move.label))];
    const words = labels.join(" or ");
    const attributes = { class: words ? "drop legal" : "drop", "aria-label": `${words || "Not allowed"}: ${spot.getAttribute("aria-label")}` };
    spot.append(el("button", attributes, words && el("span", {}, words)));
  }

  // For the arrow keys: among the legal places while a card is held, and else among the cards.
  moveFocus(by) {
    const all = (selector) => [...this.table.element.querySelectorAll(selector)];
    const places = all(".drop.legal");
    const stops = places.length ? places : [".near .pickable", ".far .pickable", ".middle .movable", "[data-button]"].flatMap(all);
    const at = stops.indexOf(document.activeElement);
    stops.at(at < 0 ? Math.min(by, 0) : (at + by) % stops.length)?.focus();
  }
}
