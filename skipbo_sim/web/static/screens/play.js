// A game in progress.

import { get, post } from "../common/api.js";
import { closeDialog, confirmed, openDialog } from "../common/dialog.js";
import { el, onKeys, refill, single } from "../common/dom.js";
import { showRules } from "../common/rules.js";
import { topBar } from "../common/top-bar.js";
import { percent } from "../common/words.js";
import { Arrows } from "../table/arrows.js";
import { chooseAmong } from "../table/choices.js";
import { fly } from "../table/flight.js";
import { handOrderInput, inHandOrder } from "../table/hand-order.js";
import { drawHint } from "../table/hint.js";
import { drawLog } from "../table/log.js";
import { flightTime, paceInput, pause } from "../table/pace.js";
import { Picking } from "../table/picking.js";
import { Table } from "../table/table.js";

const OWN_FLIGHT = 180; // Milliseconds.

const button = (words, act, more = {}) => el("button", { "data-focus": words, onclick: single(act), ...more }, words);

class Play {
  constructor(key, signal) {
    this.key = key;
    this.signal = signal;
    this.path = `games/${key}`;
    this.message = el("p", { class: "message", role: "status" });
    this.buttons = el("div", { class: "buttons" });
    this.hint = el("div");
    this.log = el("div", { class: "grows" });
    this.table = new Table(el("div", { class: "bar" }, this.message, this.buttons));
    this.arrows = new Arrows(this.table);
    this.picking = new Picking(this.table, this);
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  say(words, kind = "") {
    this.message.textContent = words;
    this.message.className = `message ${kind}`;
  }

  sayWhatIsNext() {
    const { has_ended: hasEnded, outcome, moves, scene, log, players, mover, person, problem } = this.frame;
    const last = log.at(-1);
    if (hasEnded) this.say(outcome || "You ended this game.", "outcome");
    else if (problem) this.say(problem, "problem");
    else if (moves) this.say(`${last?.seat === person ? "" : "Your turn. "}${scene.prompt}`);
    else this.say(last && last.seat !== person ? last.text : `${players[mover - 1].title} is to move.`, "quiet");
  }

  drawButtons() {
    const { has_ended: hasEnded, moves, scene, can_take_back: canTakeBack } = this.frame;
    if (hasEnded) return refill(this.buttons, this.waysOn());
    const moveButton = ([id, words]) => {
      const isLegal = moves.some((move) => !move.card && move.target === id);
      return el("button", { class: "move", "data-button": id, "data-focus": id, "aria-disabled": `${!isLegal}` }, words);
    };
    return refill(
      this.buttons,
      moves && scene.buttons.map(moveButton),
      moves && scene.shortcut && button(scene.shortcut, () => this.act("shortcut"), { class: "move" }),
      !moves && (pause() === Infinity || this.hasFailed) && button("Next move", () => this.act("bot"), { class: "move" }),
      button("Hint", () => this.askForHint(), { disabled: !moves, "aria-keyshortcuts": "H" }),
      button("Take back", () => this.takeBack(), { disabled: !canTakeBack, "aria-keyshortcuts": "U" }),
    );
  }

  waysOn() {
    return [
      el("a", { class: "button primary", href: `#/review/${this.key}` }, "Review the game"),
      el("a", { class: "button", href: "#/" }, "New game"),
    ];
  }

  draw(frame) {
    const byKeyboard = this.table.element.querySelector(":is(.pickable, .drop):focus-visible");
    this.wantsFocus = Boolean(byKeyboard) || (this.wantsFocus && document.activeElement === document.body);
    this.frame = frame;
    this.table.draw(inHandOrder(frame), frame.person ?? 1);
    this.table.element.dataset.state = frame.has_ended ? "ended" : frame.moves ? "yours" : "theirs";
    this.table.element.dataset.token = frame.token ?? "";
    this.picking.offer(frame);
    this.drawButtons();
    this.sayWhatIsNext();
    this.arrows.show();
    refill(this.hint);
    refill(this.log, drawLog(frame.log));
    if (this.wantsFocus && frame.moves) this.picking.moveFocus(1);
  }

  // Shows the frame that an action led to, and goes on from there.
  async arrive(frame) {
    const last = frame.log.at(-1);
    const isOnward = last?.number > (this.frame.log.at(-1)?.number ?? 0);
    const isNext = isOnward && last.number === (this.frame.log.at(-1)?.number ?? 0) + 1;
    if (!isNext || last.news.length) this.draw(frame);
    else fly(this.table, last, last.seat === frame.person ? OWN_FLIGHT : flightTime(), () => this.draw(frame));
    if (isOnward && (last.news.length || frame.outcome)) await this.announce(last);
    this.letBotsMove();
  }

  announce({ text, news }) {
    const { outcome } = this.frame;
    const [headline, ...details] = outcome ? [outcome, ...news] : news;
    return openDialog(headline, (answer) => [
      el("p", {}, text),
      details.length && el("ul", {}, details.map((line) => el("li", {}, line))),
      el("div", { class: "buttons" }, outcome ? this.waysOn() : button("Go on", answer, { class: "primary" })),
    ], "question");
  }

  letBotsMove() {
    clearTimeout(this.timer);
    if (this.signal.aborted || this.frame.moves || this.frame.has_ended || pause() === Infinity) return;
    this.timer = setTimeout(() => this.act(pause() ? "bot" : "bots"), pause());
  }

  // One action at a time. The token has the program refuse one that comes too late.
  async act(what, move, token = this.frame.token) {
    if (this.underWay) return;
    clearTimeout(this.timer);
    this.hasFailed = false;
    this.underWay = post(`${this.path}/actions`, { token, do: what, move });
    const frame = await this.underWay.catch((error) => this.recover(error));
    this.underWay = null;
    if (frame && !this.signal.aborted) await this.arrive(frame);
  }

  async recover(error) {
    const frame = error.isStale && (await get(this.path).catch(() => null));
    if (this.signal.aborted) return;
    this.hasFailed = !frame;
    if (frame) {
      closeDialog();
      this.draw(frame);
      this.letBotsMove();
    } else this.drawButtons();
    this.say(error.message, "problem");
  }

  // For what the person asks while a bot's move is on its way.
  async actNext(what) {
    while (this.underWay) await new Promise((done) => setTimeout(done, 20));
    this.act(what);
  }

  takeBack() {
    if (this.frame.can_take_back) this.actNext("take_back");
  }

  async end() {
    const consequence = "You can then review it and see every hand, but no longer play on.";
    if (await confirmed("End this game now?", consequence, "End the game")) this.actNext("end");
  }

  async make(moves) {
    const { token } = this.frame;
    const chosen = await chooseAmong(moves);
    if (chosen) this.act("move", chosen.move, token);
  }

  holding(card) {
    if (card) this.say(`Where should the ${card.getAttribute("aria-label")} go?`);
    else this.sayWhatIsNext();
  }

  async refuse(attempt) {
    const [frame, held] = [this.frame, this.picking.held];
    const { reason } = await post(`${this.path}/why-not`, attempt).catch((error) => ({ reason: error.message }));
    if (frame === this.frame && held === this.picking.held) this.say(reason || "The game has moved on. Reload the page.", "problem");
  }

  async askForHint() {
    if (!this.frame.moves) return;
    const { token } = this.frame;
    try {
      const hint = await get(`${this.path}/hint`);
      if (token !== this.frame.token) return;
      if (token !== hint.token) throw Object.assign(new Error("The game has moved on in another tab."), { isStale: true });
      this.picking.hold(null);
      refill(this.hint, drawHint(hint, this.frame.mover, this.arrows));
      this.say(`Best: ${hint.moves[0].words}. Chance of winning: ${percent(hint.moves[0].chance)}.`, "advice");
    } catch (error) {
      this.recover(error);
    }
  }

  changePace() {
    this.drawButtons();
    this.letBotsMove();
  }

  menu() {
    openDialog("This game", () =>
      el(
        "div",
        { class: "menu" },
        el("a", { class: "button", href: `api/${this.path}/file`, download: true }, "Save as a file"),
        !this.frame.has_ended && button("End the game now", () => this.end()),
        el("p", { class: "faint" }, "The game is kept after every move. You can close the page, and go on later."),
      ),
    );
  }
}

export async function playScreen({ key, gameNamed, show, signal }) {
  const play = new Play(key, signal);
  const frame = await get(play.path);
  const game = gameNamed(frame.game);
  const controls = [button("Rules", () => showRules(game, frame)), button("Menu", () => play.menu())];
  const pace = el("section", { class: "panel pace" }, paceInput(() => play.changePace()), handOrderInput(game, () => play.draw(play.frame)));
  show(topBar(game.title, controls), el("main", { class: "room" }, play.table.element, el("aside", {}, play.hint, pace, play.log)));
  play.draw(frame);
  play.letBotsMove();
  const step = (by) => () => play.picking.moveFocus(by);
  onKeys(
    {
      h: () => play.askForHint(),
      u: (event) => event.repeat || play.takeBack(),
      Escape: () => play.picking.frame && play.picking.hold(null),
      ArrowLeft: step(-1),
      ArrowRight: step(1),
    },
    signal,
  );
}
