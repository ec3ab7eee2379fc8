// The whole table, drawn from a frame. It knows no game: it draws what the scene holds.

import { el, refill } from "../common/dom.js";
import { capital, counted } from "../common/words.js";
import { drawChips } from "./cards.js";
import { Fit } from "./fit.js";
import { drawSpot } from "./spots.js";

const MIDDLE = 0; // In place of a seat.

function drawSeat(frame, seat) {
  const { spots, notes, chips } = frame.scene.seats[seat - 1];
  const { title, subtitle } = frame.players[seat - 1];
  const badge = (frame.winners.includes(seat) && "winner") || (seat === frame.mover && "to move");
  return el(
    "section",
    { class: badge ? "seat active" : "seat", "data-seat": seat, "aria-label": title },
    el(
      "header",
      {},
      el("h2", {}, title),
      subtitle && el("span", { class: "subtitle", title: subtitle }, subtitle),
      chips && el("span", { class: "purse", title: `Worth ${counted(chips.worth, "chip")}` }, drawChips(chips)),
    ),
    notes.length && el("div", { class: "notes" }, notes.map((note) => el("span", {}, note))),
    el("div", { class: "spots" }, spots.map(drawSpot)),
    badge && el("span", { class: "badge" }, badge),
  );
}

const drawMiddle = ({ spots }) => el("section", { class: "shared spots", "data-seat": MIDDLE }, spots.map(drawSpot));

export class Table {
  // `bar` holds the screen's message and buttons.
  constructor(bar) {
    this.far = el("div", { class: "far" });
    this.middle = el("div", { class: "middle" });
    this.near = el("div", { class: "near" });
    this.element = el("div", { class: "table" }, this.far, this.middle, this.near, bar);
    this.fit = new Fit(this.element);
  }

  draw(frame, nearSeat) {
    const seats = frame.players.length;
    const others = Array.from({ length: seats - 1 }, (_, at) => ((nearSeat + at) % seats) + 1);
    const { heading, middle } = frame.scene;
    this.element.dataset.opponents = seats > 4 ? "many" : seats - 1;
    refill(this.far, others.map((seat) => drawSeat(frame, seat)));
    const notes = middle.flatMap((area) => area.notes).join(", ");
    const remarks = notes && el("span", { class: "remarks" }, `${capital(notes)}.`);
    refill(this.middle, (heading || notes) && el("p", { class: "heading" }, heading, remarks), middle.map(drawMiddle));
    refill(this.near, drawSeat(frame, nearSeat));
    if (heading !== this.heading) this.fit.startOver();
    this.heading = heading;
    this.fit.shrink();
  }

  // The spots that a seat can use: its own, and the middle's.
  spotsOf(seat) {
    return [...this.element.querySelectorAll(`:is([data-seat="${seat}"], [data-seat="${MIDDLE}"]) .spot`)];
  }

  // The elements where a seat's gesture begins and ends, as far as they are there.
  ends(seat, { source, card, target }) {
    const spot = (id) => this.spotsOf(seat).find((one) => one.dataset.spot === id);
    const lastCard = (within, selector = ".card") => within && [...within.querySelectorAll(selector)].at(-1);
    const from = card && (lastCard(spot(source), `.card[data-code="${card.code}"]`) ?? lastCard(spot(source)));
    const button = this.element.querySelector(`[data-button="${CSS.escape(target)}"]`);
    return { from, to: lastCard(spot(target)) ?? button };
  }
}
