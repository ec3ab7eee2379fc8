// A game in progress.

import { get, post } from "../common/api.js";
import { closeDialog, confirmed, openDialog } from "../common/dialog.js";
import { el, onKeys, refill, single } from "../common/dom.js";
import { recall, remember } from "../common/remember.js";
import { showRules } from "../common/rules.js";
import { topBar } from "../common/top-bar.js";
import { Arrows } from "../table/arrows.js";
import { drawRecap, drawSince, drawWelcome } from "../table/board.js";
import { chooseAmong } from "../table/choices.js";
import { fly } from "../table/flight.js";
import { handOrderInput, inHandOrder } from "../table/hand-order.js";
import { drawHint, hintWords } from "../table/hint.js";
import { drawLog } from "../table/log.js";
import { flightTime, paceInput, pause } from "../table/pace.js";
import { drawMoveButtons, Picking } from "../table/picking.js";
import { drawRound, drawStandings, showSheet } from "../table/sheet.js";
import { Table } from "../table/table.js";

const OWN_FLIGHT = 180; // Milliseconds.
const MOST_NEWS = 200; // Letters: five lines on a phone.

const button = (words, act, more = {}) => el("button", { "data-focus": words, onclick: single(act), ...more }, words);

class Play {
  constructor(key, game, signal) {
    this.key = key;
    this.game = game;
    this.signal = signal;
    this.path = `games/${key}`;
    this.waiting = []; // What was asked for while an action was under way.
    this.message = el("p", { class: "message", role: "status" });
    this.moveButtons = el("span", { class: "moves" });
    // These stay in place and count every click, however quick.
    this.onward = el("button", { onclick: () => this.goOn() });
    this.hintButton = el("button", { class: "steady", "aria-keyshortcuts": "H", onclick: single(() => this.askForHint()) }, "Hint");
    this.back = el("button", { class: "steady", "aria-keyshortcuts": "U", onclick: () => this.inTurn(() => this.takeBack()) }, "Take back");
    this.scores = button("Scores", () => showSheet(this.frame));
    this.hint = el("div");
    this.since = el("div", { class: "beside" });
    this.settings = el("section", { class: "panel pace beside" });
    this.log = el("div", { class: "grows" });
    this.table = new Table(el("div", { class: "bar" }, this.message, el("div", { class: "buttons" }, this.hintButton, this.moveButtons, this.onward, this.back)));
    this.arrows = new Arrows(this.table);
    this.picking = new Picking(this.table, this);
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  // `lead` comes first, and stands out.
  say(words, kind = "", lead = "") {
    refill(this.message, el("span", {}, lead && el("strong", {}, `${lead} `), words));
    this.message.className = `message ${kind}`;
  }

  sayWhatIsNext() {
    const { has_ended: hasEnded, outcome, outcome_details: details, notices, moves, scene, log, players, mover, person, problem } = this.frame;
    const last = log.at(-1);
    // The latest that fit. The earlier ones are in the list of the others' turns.
    const news = notices.filter((_, at) => at === notices.length - 1 || notices.slice(at).join(" ").length <= MOST_NEWS).join(" ");
    if (hasEnded) this.say(details.join(" "), "outcome", outcome || "You ended this game.");
    else if (problem) this.say(problem, "problem");
    else if (moves && last?.seat === person) this.say(scene.prompt, "", news);
    else if (moves) this.say(news.length > MOST_NEWS / 2 ? "Now it is your turn." : scene.prompt, "", news || "Your turn.");
    else this.say(last && last.seat !== person ? last.text : `${players[mover - 1].title} is to move.`, "quiet", news);
  }

  get waitsForClick() {
    return pause() === Infinity || this.hasFailed;
  }

  drawButtons() {
    const { has_ended: hasEnded, moves, scene, can_take_back: canTakeBack, sheet } = this.frame;
    refill(
      this.moveButtons,
      hasEnded && this.waysOn(),
      moves && drawMoveButtons(this.frame),
      moves && scene.shortcut && button(scene.shortcut, () => this.act("shortcut"), { class: "move" }),
    );
    refill(this.onward, this.waitsForClick ? "Next move" : "Skip to my turn");
    this.onward.className = this.waitsForClick ? "move" : "";
    this.onward.hidden = hasEnded || Boolean(moves);
    this.hintButton.hidden = this.back.hidden = hasEnded;
    this.hintButton.setAttribute("aria-disabled", `${!moves}`);
    this.back.setAttribute("aria-disabled", `${!canTakeBack}`);
    this.scores.hidden = !sheet;
  }

  waysOn(autofocus = false) {
    return [
      el("a", { class: "button primary", href: `#/review/${this.key}`, autofocus }, "Review the game"),
      el("a", { class: "button", href: "#/" }, "New game"),
    ];
  }

  drawBoard() {
    const { welcome = [], since = [] } = this.frame;
    const name = `knows ${this.game.name}`;
    const dismiss = () => {
      remember(name, true);
      this.knowsGame = true;
      this.drawBoard();
      this.table.fit.startOver();
    };
    const isNew = welcome.length && !this.knowsGame && !recall(name, false);
    refill(this.table.board, isNew ? drawWelcome(welcome, dismiss) : drawRecap(since));
    refill(this.since, drawSince(since));
  }

  draw(frame) {
    const byKeyboard = this.table.element.querySelector(":is(.pickable, .drop):focus-visible") || this.onward.matches(":focus-visible");
    this.wantsFocus = Boolean(byKeyboard) || (this.wantsFocus && document.activeElement === document.body);
    this.frame = frame;
    this.arrows.show();
    refill(this.hint);
    refill(this.log, drawLog(frame.log));
    this.drawBoard();
    this.drawButtons();
    this.sayWhatIsNext();
    this.table.draw(inHandOrder(frame), frame.person ?? 1);
    this.table.element.dataset.state = frame.has_ended ? "ended" : frame.moves ? "yours" : "theirs";
    this.table.element.dataset.token = frame.token ?? "";
    this.picking.offer(frame);
    if (this.wantsFocus && frame.moves) this.picking.moveFocus(1);
    if (frame.moves) this.isSkipping = false;
  }

  // Shows the frame that an action led to.
  async arrive(frame) {
    const last = frame.log.at(-1);
    const isNext = last?.number === (this.frame.log.at(-1)?.number ?? 0) + 1;
    if (!isNext || last.news.length) this.draw(frame);
    else fly(this.table, last, last.seat === frame.person ? OWN_FLIGHT : flightTime(), () => this.draw(frame));
    await (frame.outcome ? this.announceEnd() : this.announceRound());
  }

  announceEnd() {
    const { outcome, outcome_details: details, sheet, log, person } = this.frame;
    const round = sheet?.rounds.at(-1);
    return openDialog(outcome, () => [
      round ? drawRound(round) : log.at(-1).seat !== person && el("p", {}, log.at(-1).text),
      details.filter((line) => line !== round?.why).map((line) => el("p", {}, line)),
      sheet && drawStandings(this.frame, sheet.rounds.slice(-1)),
      el("div", { class: "buttons" }, this.waysOn(true)),
    ], sheet ? "news" : "question");
  }

  // Until the person has closed it, a reload shows it again.
  async announceRound() {
    const { sheet, round_ended: number } = this.frame;
    const round = sheet?.rounds.find((one) => one.number === number);
    const seen = () => remember("round seen", (this.roundSeen = `${this.key} ${number}`));
    if (!round) return seen();
    if ((this.roundSeen ?? recall("round seen", "")) === `${this.key} ${number}`) return;
    this.waiting = [];
    await openDialog(`Round ${number} is over`, (answer) => [
      drawRound(round),
      drawStandings(this.frame, [round]),
      el("div", { class: "buttons" }, button("Go on", answer, { class: "primary", autofocus: true })),
    ], "news");
    if (!this.signal.aborted) seen();
  }

  letBotsMove() {
    clearTimeout(this.timer);
    if (this.signal.aborted || this.frame.moves || this.frame.has_ended || this.waitsForClick) return;
    const wait = this.isSkipping ? 0 : pause();
    this.timer = setTimeout(() => this.act(wait ? "bot" : "bots"), wait);
  }

  goOn() {
    if (this.waitsForClick) return this.inTurn(() => this.frame.moves || this.send("bot"));
    this.isSkipping = true;
    if (!this.isBusy) this.letBotsMove();
  }

  // One task at a time, in the order asked. Then the bots go on.
  async inTurn(task) {
    this.waiting.push(task);
    if (this.isBusy) return;
    this.isBusy = true;
    clearTimeout(this.timer);
    try {
      while (this.waiting.length && !this.signal.aborted && !this.frame.has_ended) await this.waiting.shift()();
    } finally {
      this.isBusy = false;
    }
    this.letBotsMove();
  }

  // For what is meant for the position on show, and so must not wait for the next one.
  act(what, move, token = this.frame.token) {
    if (!this.isBusy) this.inTurn(() => this.send(what, move, token));
  }

  // The token has the program refuse an action that comes too late.
  async send(what, move, token = this.frame.token) {
    this.hasFailed = false;
    const frame = await post(`${this.path}/actions`, { token, do: what, move }).catch((error) => this.recover(error));
    if (frame && !this.signal.aborted) await this.arrive(frame);
  }

  async recover(error) {
    this.waiting = [];
    const frame = error.isStale && (await get(this.path).catch(() => null));
    if (this.signal.aborted) return;
    this.hasFailed = !frame;
    if (frame) {
      closeDialog();
      this.draw(frame);
    } else this.drawButtons();
    this.say(error.message, "problem");
  }

  async takeBack() {
    const { can_take_back: canTakeBack, round_ended: round } = this.frame;
    if (!canTakeBack) return this.say("You have no move to take back.", "problem");
    if (round) {
      const consequence = "Your last move was made before that round ended. Taking it back undoes the scores and all play since then.";
      const isSure = await confirmed(`Undo the end of round ${round}?`, consequence, "Undo it");
      this.waiting = []; // Those clicks came before the question.
      if (!isSure) return;
    }
    await this.send("take_back");
  }

  async end() {
    const consequence = "You can then review it and see every hand, but no longer play on.";
    if (await confirmed("End this game now?", consequence, "End the game")) this.inTurn(() => this.send("end"));
  }

  async make(moves) {
    const { token } = this.frame;
    const chosen = await chooseAmong(moves);
    if (chosen) this.act("move", chosen.move, token);
  }

  holding(card) {
    if (!card) return this.sayWhatIsNext();
    this.say("Pick a place that lights up.", "", `Where should the ${card.getAttribute("aria-label")} go?`);
  }

  async refuse(attempt) {
    const [frame, held] = [this.frame, this.picking.held];
    const { reason } = await post(`${this.path}/why-not`, attempt).catch((error) => ({ reason: error.message }));
    if (frame === this.frame && held === this.picking.held) this.say(reason || "The game has moved on. Reload the page.", "problem");
  }

  // Asked again, it shows the next best move.
  async askForHint() {
    if (!this.frame.moves) return;
    const options = [...this.hint.querySelectorAll(".option")];
    const { token } = this.frame;
    if (options.length) return options[(options.findIndex((one) => one.matches("[aria-pressed=true]")) + 1) % options.length].click();
    try {
      const hint = await get(`${this.path}/hint`);
      if (token !== this.frame.token) return;
      if (token !== hint.token) throw Object.assign(new Error("The game has moved on in another tab."), { isStale: true });
      const tell = (rank) => {
        const [lead, reason] = hintWords(hint, rank);
        this.picking.hold(null);
        this.say(reason, "advice", lead);
      };
      refill(this.hint, drawHint(hint, this.frame.mover, this.arrows, tell));
    } catch (error) {
      this.inTurn(() => this.recover(error));
    }
  }

  settingInputs() {
    const changePace = () => {
      this.drawButtons();
      if (!this.isBusy) this.letBotsMove();
    };
    return [paceInput(changePace), handOrderInput(this.game, () => this.draw(this.frame))];
  }

  async menu() {
    await openDialog("This game", () =>
      el(
        "div",
        { class: "menu pace" },
        this.settingInputs(),
        el("a", { class: "button", href: `api/${this.path}/file`, download: true }, "Save as a file"),
        !this.frame.has_ended && button("End the game now", () => this.end()),
        el("p", { class: "faint" }, "The game is kept after every move. You can close the page, and go on later."),
      ),
    );
    refill(this.settings, this.settingInputs());
  }
}

export async function playScreen({ key, gameNamed, show, signal }) {
  const frame = await get(`games/${key}`);
  const game = gameNamed(frame.game);
  const play = new Play(key, game, signal);
  const controls = [play.scores, button("Rules", () => showRules(game, play.frame)), button("Menu", () => play.menu())];
  refill(play.settings, play.settingInputs());
  const side = el("aside", { "aria-label": "Hints and moves" }, play.hint, play.since, play.log, play.settings);
  show(topBar(game.title, controls), el("main", { class: "room" }, play.table.element, side));
  play.draw(frame);
  play.inTurn(() => play.announceRound());
  const step = (by) => () => play.picking.moveFocus(by);
  onKeys(
    {
      h: () => play.askForHint(),
      u: (event) => event.repeat || play.inTurn(() => play.takeBack()),
      Escape: () => play.picking.frame && play.picking.hold(null),
      ArrowLeft: step(-1),
      ArrowRight: step(1),
    },
    signal,
  );
}
