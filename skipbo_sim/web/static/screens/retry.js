// A decision of an ended game once more, seen as its player saw it. No move is made in the game.

import { get, post } from "../common/api.js";
import { el, onKeys, refill } from "../common/dom.js";
import { showRules } from "../common/rules.js";
import { topBar } from "../common/top-bar.js";
import { Arrows } from "../table/arrows.js";
import { chooseAmong } from "../table/choices.js";
import { inHandOrder } from "../table/hand-order.js";
import { drawLog } from "../table/log.js";
import { drawMoveButtons, Picking } from "../table/picking.js";
import { Table } from "../table/table.js";
import { drawAnswer, retryAddress } from "./review.js";

class Retry {
  // `onward` is the link to what comes after this decision.
  constructor(key, frame, mistake, onward) {
    this.path = `games/${key}`;
    this.frame = frame;
    this.mistake = mistake;
    this.onward = onward;
    this.asked = 0;
    this.last = { words: `In the game: ${mistake.played.words}. Find a better move.`, kind: "", marks: [this.mark(mistake.played, "played", "Played")] };
    this.message = el("p", { class: "message", role: "status" });
    this.tries = el("ol", { class: "tries" });
    this.answer = el("div");
    this.answerer = el("button", { onclick: () => this.showAnswer() }, "Show the answer");
    this.table = new Table(el("div", { class: "bar" }, this.message, el("div", { class: "buttons" }, drawMoveButtons(frame), this.answerer)));
    this.arrows = new Arrows(this.table);
    this.picking = new Picking(this.table, this);
  }

  draw() {
    this.table.draw(inHandOrder(this.frame), this.frame.mover);
    this.picking.offer(this.frame);
    this.holding(null);
  }

  mark({ gesture, words }, kind, word) {
    return { seat: this.frame.mover, gesture, words, kind, word };
  }

  say(words, kind = "") {
    this.message.textContent = words;
    this.message.className = `message ${kind}`;
  }

  conclude(words, kind, ...marks) {
    this.last = { words, kind, marks };
    this.picking.hold(null);
  }

  holding(card) {
    if (card) this.say(`Where should the ${card.getAttribute("aria-label")} go?`);
    else this.say(this.last.words, this.last.kind);
    this.arrows.show(...(card ? [] : this.last.marks));
  }

  async refuse(attempt) {
    const { held } = this.picking;
    const { reason } = await post(`${this.path}/why-not?moves=${this.frame.number}`, attempt).catch((error) => ({ reason: error.message }));
    if (held === this.picking.held) this.say(reason, "problem");
  }

  async make(moves) {
    const chosen = await chooseAmong(moves);
    if (!chosen) return;
    const request = (this.asked += 1);
    try {
      const tried = await post(`${this.path}/retry?moves=${this.frame.number}`, { move: chosen.move });
      if (request !== this.asked) return;
      this.tries.prepend(el("li", { class: tried.grade }, el("b", {}, `${tried.words}. `), tried.verdict));
      const isSolved = tried.grade === "best";
      this.conclude(isSolved ? `${tried.verdict} ${this.mistake.reason}` : tried.verdict, isSolved ? "advice" : "", this.mark(tried, isSolved ? "better" : "played", "Your try"));
      if (isSolved) this.finish();
    } catch (error) {
      this.say(error.message, "problem");
    }
  }

  showAnswer() {
    const { played, better, reason } = this.mistake;
    this.asked += 1;
    this.conclude(`Better: ${better.words}. ${reason}`, "advice", this.mark(played, "played", "Played"), this.mark(better, "better", "Better"));
    this.finish();
  }

  finish() {
    refill(this.answer, drawAnswer(this.mistake));
    this.answerer.replaceWith(this.onward);
    this.onward.focus();
  }
}

export async function retryScreen({ key, query, gameNamed, show, signal }) {
  const frame = await get(`games/${key}/retry?moves=${Number(query.get("move"))}`);
  const { mistakes, seat } = await get(`games/${key}/review?seat=${frame.mover}`);
  const rank = mistakes.findIndex((one) => one.moves_before === frame.number);
  const [mistake, next] = [mistakes[rank], mistakes[rank + 1]];
  const review = `#/review/${key}?seat=${seat}&move=${frame.number}`;
  const onward = el("a", { class: "button primary", href: next ? retryAddress(key, seat, next) : review }, next ? "Next mistake" : "Back to the review");
  const retry = new Retry(key, frame, mistake, onward);
  const task = el(
    "section",
    { class: "panel retry", "aria-label": "Your tries" },
    el("h2", {}, `Mistake ${rank + 1} of ${mistakes.length}, in turn ${mistake.turn}`),
    el("p", {}, el("b", {}, "In the game: "), `${mistake.played.words}. That cost ${mistake.cost_words} of a win.`),
    el("p", { class: "faint" }, "You see only what could be seen then. Make one move: it is judged as if the rest of the turn were played well. The game stays as it was."),
    retry.tries,
    retry.answer,
  );
  const controls = [el("button", { onclick: () => showRules(gameNamed(frame.game), frame) }, "Rules"), el("a", { class: "button", href: review }, "Review")];
  const log = el("div", { class: "grows" }, drawLog(frame.log));
  show(topBar("Try it again", controls), el("main", { class: "room" }, retry.table.element, el("aside", {}, task, log)));
  retry.draw();
  const step = (by) => () => retry.picking.moveFocus(by);
  onKeys({ Escape: () => retry.picking.hold(null), ArrowLeft: step(-1), ArrowRight: step(1) }, signal);
}
