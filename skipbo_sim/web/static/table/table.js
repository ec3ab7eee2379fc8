// The whole table, drawn from a frame. It knows no game: it draws what the scene holds.

import { el, refill } from "../common/dom.js";
import { capital, counted } from "../common/words.js";
import { drawChips } from "./cards.js";
import { Fit } from "./fit.js";
import { drawSpot } from "./spots.js";

const MIDDLE = 0; // In place of a seat.

function drawSeat(frame, seat, isPartner = false) {
  const { spots, notes, chips } = frame.scene.seats[seat - 1];
  const { title, subtitle } = frame.players[seat - 1];
  const badge = (frame.winners.includes(seat) && "winner") || (seat === frame.mover && "to move");
  const kinds = ["seat", badge && "active", isPartner && "partner"];
  return el(
    "section",
    { class: kinds.filter(Boolean).join(" "), "data-seat": seat, "aria-label": title },
    el(
      "header",
      {},
      el("h2", {}, title),
      subtitle && el("span", { class: "subtitle", title: subtitle }, subtitle),
      badge && el("span", { class: badge === "winner" ? "badge winner" : "badge" }, badge),
    ),
    (notes.length || chips) &&
      el(
        "div",
        { class: "notes" },
        notes.map((note) => el("span", { class: "fact" }, note)),
        chips && el("span", { class: "purse", title: `Worth ${counted(chips.worth, "chip")}` }, drawChips(chips)),
      ),
    el("div", { class: "spots" }, spots.map((spot) => drawSpot(spot))),
  );
}

function drawMiddle(frame, { spots }) {
  const kind = spots.every((spot) => spot.spread === "row") ? "groups" : "piles";
  const draw = (spot) => drawSpot(spot, frame.players[spot.owner - 1]?.title);
  return el("section", { class: `shared spots ${kind}`, "data-seat": MIDDLE, "aria-label": capital(kind) }, spots.map(draw));
}

export class Table {
  // `bar` holds the screen's message and buttons.
  constructor(bar) {
    this.far = el("div", { class: "far" });
    this.board = el("div", { class: "board" }); // For what a screen has to say on the table itself.
    this.middle = el("div", { class: "middle" });
    this.near = el("div", { class: "near" });
    this.element = el("div", { class: "table" }, this.far, this.board, this.middle, this.near, bar);
    this.fit = new Fit(this.element);
    new MutationObserver(() => this.fit.shrink()).observe(bar, { childList: true, subtree: true });
  }

  draw(frame, nearSeat) {
    this.players = frame.players;
    const seats = frame.players.length;
    const others = Array.from({ length: seats - 1 }, (_, at) => ((nearSeat + at) % seats) + 1);
    const { heading, middle } = frame.scene;
    this.element.dataset.opponents = seats > 6 ? "many" : seats - 1;
    refill(this.far, others.map((seat) => drawSeat(frame, seat, seat === frame.players[nearSeat - 1].partner)));
    const notes = middle.flatMap((area) => area.notes).join(", ");
    const remarks = notes && el("span", { class: "remarks" }, `${capital(notes)}.`);
    refill(this.middle, (heading || notes) && el("p", { class: "heading" }, heading, " ", remarks), middle.map((area) => drawMiddle(frame, area)));
    refill(this.near, drawSeat(frame, nearSeat));
    const stage = `${heading} ${frame.mover === nearSeat} ${frame.has_ended}`;
    if (stage === this.stage) this.fit.shrink();
    else this.fit.startOver();
    this.stage = stage;
  }

  get spots() {
    return [...this.element.querySelectorAll(".spot")];
  }

  // What a seat's gestures call a spot.
  nameOf(spot, seat) {
    const owner = Number(spot.closest("[data-seat]").dataset.seat);
    if (owner === seat || owner === MIDDLE) return spot.dataset.spot;
    return `${owner === this.players[seat - 1].partner ? "partner" : "other"}-${spot.dataset.spot}`;
  }

  spotNamed(name, seat) {
    return this.spots.find((spot) => this.nameOf(spot, seat) === name);
  }

  // The elements where a seat's gesture begins and ends, as far as they are there.
  ends(seat, { source, card, target }) {
    const lastCard = (name, selector = ".card") => [...(this.spotNamed(name, seat)?.querySelectorAll(selector) ?? [])].at(-1);
    const from = card && (lastCard(source, `.card[data-code="${card.code}"]`) ?? lastCard(source));
    const button = this.element.querySelector(`[data-button="${CSS.escape(target)}"]`);
    return { from, to: lastCard(target) ?? button };
  }
}
