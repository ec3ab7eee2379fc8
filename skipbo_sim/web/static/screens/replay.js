// A game that has ended, forwards and backwards, with or without its review.

import { get } from "../common/api.js";
import { el, onKeys, refill } from "../common/dom.js";
import { checkbox, select, stepper } from "../common/inputs.js";
import { showRules } from "../common/rules.js";
import { topBar } from "../common/top-bar.js";
import { Arrows } from "../table/arrows.js";
import { fly } from "../table/flight.js";
import { drawLog } from "../table/log.js";
import { flightTime, paceInput, pause } from "../table/pace.js";
import { showSheet } from "../table/sheet.js";
import { Table } from "../table/table.js";
import { drawChart } from "./chart.js";
import { drawAccount, drawMistakes, drawVerdict, firstRetry, retryAddress } from "./review.js";

const USUAL_PAUSE = 900; // Milliseconds, where the pace is to wait for a click.
const ADDRESS_PAUSE = 400; // Browsers refuse to change the address many times a second.

class Replay {
  constructor(key, end, query, signal) {
    this.key = key;
    this.address = location.hash.split("?")[0];
    this.path = `games/${key}`;
    this.signal = signal;
    this.total = end.total;
    this.turnStarts = end.turn_starts;
    const seat = Number(query.get("seat"));
    this.seat = end.players[seat - 1] ? seat : (end.person ?? 1);
    this.showsAll = !query.has("hidden");
    this.wanted = 0;
    this.asked = 0;
    this.isRunning = false;
    this.timer = 0;
    this.addressTimer = 0;
    this.review = null;
    this.answered = new Set();
    this.reviewLink = el("a", { class: "button" }, "Review this game");
    this.message = el("p", { class: "message", role: "status" });
    this.slider = el("input", { type: "range", max: this.total, value: 0, "aria-label": "Move", oninput: () => this.jump(Number(this.slider.value)) });
    this.runner = el("button", { class: "primary runner", onclick: () => this.run(!this.isRunning) }, "Play");
    this.counter = el("span", { class: "faint counter" });
    const step = (sign, words, onclick) => el("button", { "aria-label": words, title: words, onclick }, sign);
    const steps = el(
      "div",
      { class: "buttons" },
      step("«", "Back a turn", () => this.stepTurn(-1)),
      step("‹", "Back a move", () => this.jump(this.wanted - 1)),
      this.runner,
      step("›", "On a move", () => this.jump(this.wanted + 1)),
      step("»", "On a turn", () => this.stepTurn(1)),
    );
    this.table = new Table(el("div", { class: "bar" }, this.message, steps, el("div", { class: "timeline" }, this.slider, this.counter)));
    this.arrows = new Arrows(this.table);
    this.verdict = el("div");
    this.panels = el("div");
    this.log = el("div", { class: "grows" });
    signal.addEventListener("abort", () => this.run(false));
  }

  // In the address, so that a reload, Back and the review all start from here.
  keepPlace() {
    const place = `?seat=${this.seat}&move=${this.wanted}${this.showsAll ? "" : "&hidden"}`;
    this.reviewLink.setAttribute("href", `#/review/${this.key}${place}`);
    const write = () => !this.signal.aborted && location.hash.split("?")[0] === this.address && history.replaceState(null, "", this.address + place);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(write, ADDRESS_PAUSE);
    try {
      write();
    } catch {
      // The timer will do it.
    }
  }

  jump(moves) {

    this.run(false);
    return this.goTo(moves);
  }

  stepTurn(by) {
    const starts = this.turnStarts;
    this.jump(by < 0 ? (starts.findLast((at) => at < this.wanted) ?? 0) : (starts.find((at) => at > this.wanted) ?? this.total));
  }

  run(isRunning) {
    clearTimeout(this.timer);
    this.isRunning = isRunning;
    this.runner.textContent = isRunning ? "Pause" : "Play";
    if (isRunning) this.goTo(this.wanted < this.total ? this.wanted + 1 : 0);
  }

  async goTo(moves) {
    this.wanted = Math.max(0, Math.min(this.total, moves));
    this.keepPlace();
    const request = (this.asked += 1);
    const mistake = this.review?.mistakes.find((one) => one.moves_before === this.wanted);
    const seat = this.showsAll && !mistake ? "" : `&seat=${this.seat}`;
    try {
      const frame = await get(`${this.path}/past?moves=${this.wanted}${seat}`);
      if (request !== this.asked || this.signal.aborted) return;
      const last = frame.log.at(-1);
      const isNext = frame.number === this.frame?.number + 1 && !last.news.length;
      if (isNext) fly(this.table, last, flightTime(), () => this.draw(frame, mistake));
      else this.draw(frame, mistake);
    } catch (error) {
      this.say(error.message, "problem");
      this.run(false);
    }
    if (this.wanted === this.total) this.run(false);
    if (this.isRunning) this.timer = setTimeout(() => this.run(true), pause() === Infinity ? USUAL_PAUSE : pause());
  }

  say(words, kind, link) {
    refill(this.message, el("span", {}, words, link && [" ", link]));
    this.message.className = `message ${kind}`;
  }

  draw(frame, mistake) {
    this.frame = frame;
    this.table.draw(frame, this.seat);
    this.slider.value = frame.number;
    this.counter.textContent = `After ${frame.number} of ${this.total} moves`;
    this.chart?.pointAt(frame.number);
    refill(this.log, drawLog(frame.log));
    for (const option of this.panels.querySelectorAll("[data-moves]")) {
      option.setAttribute("aria-pressed", `${option.dataset.moves === `${frame.number}`}`);
    }
    const last = frame.log.at(-1);
    if (mistake) return this.pointOut(mistake);
    if (this.review && frame.number === this.total) this.say(this.review.verdict, "", firstRetry(this.review, this.key, "link"));
    else this.say(last ? [last.text, last.news[0], frame.outcome].filter(Boolean).join(" ") : "The cards are dealt.", "quiet");
    this.arrows.show();
  }

  pointOut(mistake) {
    const { played, better } = mistake;
    const mark = ({ gesture, words }, kind, word) => ({ seat: this.seat, gesture, words, kind, word });
    const retry = el("a", { class: "link", href: retryAddress(this.key, this.seat, mistake) }, "Try it again");
    const isAnswered = this.answered.has(mistake);
    if (isAnswered) this.say(`In the game: ${played.words}. Better: ${better.words}.`, "advice");
    else this.say(`In the game: ${played.words}. That cost ${mistake.cost_words} of a win.`, "", retry);
    this.arrows.show(mark(played, "played", "Played"), ...(isAnswered ? [mark(better, "better", "Better")] : []));
  }

  async look(mistake, withAnswer) {
    if (withAnswer) this.answered.add(mistake);
    else this.answered.delete(mistake);
    await this.jump(mistake.moves_before);
    this.table.element.scrollIntoView({ block: "nearest" });
  }

  async showReview() {
    const { seat, key } = this;
    this.review = this.chart = null;
    refill(this.verdict, el("p", { class: "panel faint", role: "status" }, "Reviewing the game…"));
    refill(this.panels);
    try {
      const review = await get(`${this.path}/review?seat=${seat}`);
      if (seat !== this.seat) return;
      this.review = review;
      this.chart = drawChart(review, (moves) => this.jump(moves));
      refill(this.verdict, drawVerdict(review, key));
      refill(this.panels, this.chart.element, drawMistakes(review, key, (mistake, withAnswer) => this.look(mistake, withAnswer)), drawAccount(review));
      await this.jump(this.wanted);
    } catch (error) {
      refill(this.verdict, el("p", { class: "panel problem", role: "alert" }, error.message));
    }
  }
}

function gamePicker(number, games) {
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `#/watch/run-${number ?? 0}`;
  };
  const input = stepper("Game of the run", number, { high: games - 1 }, (value) => (number = value));
  return el("form", { class: "fields", onsubmit }, input, el("button", {}, "Watch it"));
}

export async function replayScreen({ key, query, offer, gameNamed, show, signal }, { reviewed }) {
  const end = await get(`games/${key}`);
  if (!end.has_ended) return location.replace(`#/game/${key}`);
  const [game, replay] = [gameNamed(end.game), new Replay(key, end, query, signal)];
  const number = key.startsWith("run-") ? Number(key.slice("run-".length)) : null;
  const changeSeat = (seat) => {
    replay.seat = seat;
    replay.review = null;
    replay.jump(replay.wanted);
    if (reviewed) replay.showReview();
  };
  const changeHands = (showsAll) => {
    replay.showsAll = showsAll;
    replay.jump(replay.wanted);
  };
  const seats = end.players.map(({ title, subtitle }, at) => [at + 1, `${title} (${subtitle})`]);
  const settings = el(
    "section",
    { class: "panel" },
    number !== null && gamePicker(number, offer.watched.games),
    el(
      "div",
      { class: "fields" },
      select(reviewed ? "Review of" : "Seen from", seats, replay.seat, changeSeat),
      paceInput(() => {}),
      checkbox("Show every hand", replay.showsAll, changeHands),
      !reviewed && replay.reviewLink,
    ),
  );
  const controls = [
    end.sheet && el("button", { onclick: () => showSheet(end) }, "Scores"),
    el("button", { onclick: () => showRules(game, end) }, "Rules"),
    el("a", { class: "button", href: `api/games/${key}/file`, download: true }, "Save"),
  ];
  const title = `${reviewed ? "Review: " : ""}${game.title}${number === null ? "" : `, game ${number}`}`;
  const side = reviewed ? [replay.verdict, replay.panels, settings, replay.log] : [settings, replay.log];
  const move = Number.parseInt(query.get("move"));
  const usualMove = reviewed ? end.total : 0;
  show(topBar(title, controls), el("main", { class: "room" }, replay.table.element, el("aside", {}, side)));
  onKeys(
    {
      ArrowLeft: (event) => (event.shiftKey ? replay.stepTurn(-1) : replay.jump(replay.wanted - 1)),
      ArrowRight: (event) => (event.shiftKey ? replay.stepTurn(1) : replay.jump(replay.wanted + 1)),
      Home: () => replay.jump(0),
      End: () => replay.jump(end.total),
    },
    signal,
  );
  await replay.goTo(Number.isNaN(move) ? usualMove : move);
  if (reviewed) await replay.showReview();
}
