// Making a move: pick a card, see where it may go, and put it there. The legal moves are given.

import { el, single } from "../common/dom.js";
import { allowDragging } from "./dragging.js";

const NO_CARD = -1;

const spotOf = (element) => element.closest(".spot").dataset.spot;
const attemptWith = (card) => (card ? { source: spotOf(card), card: Number(card.dataset.code) } : { source: "", card: NO_CARD });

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
      this.click(event.target);
      table.element.querySelector(".drop.legal")?.focus();
    });
    allowDragging(table.element, {
      pickUp: (card) => this.hold(card),
      putDown: (spot) => {
        if (!this.held) return;
        if (this.movesTo("").length) this.put("");
        else if (spot && this.frame.targets.includes(spot.dataset.spot) && !spot.contains(this.held)) this.putOn(spot);
      },
    });
  }

  // After each drawing of the table. A frame without `moves` is only to look at.
  offer(frame) {
    this.frame = frame.moves ? frame : null;
    this.held = null;
    for (const spot of this.spots.filter((one) => frame.sources.includes(one.dataset.spot))) {
      const cards = [...spot.querySelectorAll(".card:not(.gap)")];
      for (const card of spot.matches(".row") ? cards : cards.slice(-1)) this.offerCard(card);
    }
  }

  offerCard(card) {
    const moves = this.movesOf(card);
    // A pile in the middle is a place, unless its top card can be taken.
    if (!moves.length && !card.closest(".near") && !card.closest(".row")) return;
    card.classList.add("pickable");
    card.classList.toggle("movable", moves.length > 0);
    const isPlayable = moves.some((move) => !this.frame.ending_targets.includes(move.target));
    card.classList.toggle("playable", isPlayable);
    if (isPlayable) card.setAttribute("aria-description", "can be played");
    card.setAttribute("role", "button");
    card.setAttribute("aria-pressed", "false");
    card.tabIndex = 0;
  }

  get spots() {
    return this.frame ? this.table.spotsOf(this.frame.mover) : [];
  }

  movesOf(element) {
    const { source, card } = attemptWith(element);
    return this.frame.moves.filter((move) => move.source === source && (move.card?.code ?? NO_CARD) === card);
  }

  movesTo(target) {
    return this.movesOf(this.held).filter((move) => move.target === target);
  }

  click(element) {
    if (!this.frame) return;
    const [card, spot, button] = [".pickable", ".spot", "[data-button]"].map((one) => element.closest(one));
    if (button) this.press(button.dataset.button);
    else if (element.closest(".drop")) this.putOn(spot);
    else if (card) this.pick(card === this.held ? null : card);
    else if (this.spots.includes(spot) && this.frame.scene.buttons.some(([id]) => id === spot.dataset.spot)) this.press(spot.dataset.spot);
    else if (this.held && this.spots.includes(spot) && this.frame.targets.includes(spot.dataset.spot)) this.putOn(spot);
    else if (this.held) this.hold(null);
  }

  press(button) {
    this.hold(null);
    this.put(button);
  }

  pick(card) {
    this.hold(card);
    if (card && this.movesTo("").length) this.put("");
    else if (card && !this.movesOf(card).length) this.listener.refuse({ ...attemptWith(card), target: null });
  }

  putOn(spot) {
    if (this.spots.includes(spot)) this.put(spot.dataset.spot);
  }

  put(target) {
    const moves = this.movesTo(target);
    if (moves.length) this.listener.make(moves);
    else this.listener.refuse({ ...attemptWith(this.held), target });
  }

  hold(card) {
    const hadFocus = document.activeElement?.matches(".drop");
    this.held?.setAttribute("aria-pressed", "false");
    if (hadFocus) this.held?.focus();
    for (const drop of this.table.element.querySelectorAll(".drop")) drop.remove();
    this.held = card;
    card?.setAttribute("aria-pressed", "true");
    for (const spot of card ? this.spots : []) {
      if (this.frame.targets.includes(spot.dataset.spot) && !spot.contains(card)) this.offerPlace(spot);
    }
    this.listener.holding(card);
  }

  offerPlace(spot) {
    const labels = [...new Set(this.movesTo(spot.dataset.spot).map((move) => move.label))];
    if (!labels.length && spot.closest(".near")) return; // A click there picks another card.
    const words = labels.join(" or ");
    const attributes = { class: words ? "drop legal" : "drop", "aria-label": `${words || "Not allowed"}: ${spot.getAttribute("aria-label")}` };
    spot.querySelector(".cards").append(el("button", attributes, words && el("span", {}, words)));
  }

  // For the arrow keys: among the legal places while a card is held, and else among the cards.
  moveFocus(by) {
    const all = (selector) => [...this.table.element.querySelectorAll(selector)];
    const places = all(".drop.legal");
    const stops = places.length ? places : [...all(".near .pickable"), ...all(".middle .movable"), ...all("[data-button]")];
    const at = stops.indexOf(document.activeElement);
    stops.at(at < 0 ? Math.min(by, 0) : (at + by) % stops.length)?.focus();
  }
}
