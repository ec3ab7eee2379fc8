// The choices before a game.

import { post } from "../common/api.js";
import { el, refill } from "../common/dom.js";
import { groupedSelect, select, stepper } from "../common/inputs.js";
import { showRules } from "../common/rules.js";
import { drawCard } from "../table/cards.js";
import { hasPartner, houseRulesInput, nearestCount, playerCounts, RuleFields, withOwnDeck } from "./rule-fields.js";

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];

// Each game's choices last while the page is open, so that a rematch is one click.
const setups = new Map();
let chosenName;

function setupOf(game) {
  const fresh = { game: game.name, opponents: [...game.opponents], partner: null, seat: 1, own_size: null };
  if (!setups.has(game.name)) setups.set(game.name, { ...fresh, rules: withOwnDeck(game, game.rules), house_rules: Boolean(game.house_rules) });
  return setups.get(game.name);
}

const gameTiles = (games, chosen, choose) =>
  games.map((game) =>
    el(
      "button",
      { type: "button", class: "tile", "aria-pressed": `${game === chosen}`, "data-focus": game.name, onclick: () => choose(game) },
      el("span", { class: "fan", "aria-hidden": "true" }, game.emblem.map(drawCard)),
      el("strong", {}, game.title),
    ),
  );

class GameSetup {
  constructor(game, problem) {
    this.game = game;
    this.setup = setupOf(game);
    this.fields = new RuleFields(game, this.setup.rules, () => this.followRules(), game.length[0]);
    this.problem = problem;
    this.company = el("div", { class: "fields company" });
    this.length = el("div");
    this.ownSize = el("div", { class: "own-size" });
    this.handicap = el("p", { class: "handicap", role: "status" });
    this.seats = el("div", { class: "fields" });
    this.resize(this.players);
  }

  get players() {
    return this.setup.opponents.length + (this.setup.partner ? 2 : 1);
  }

  get parts() {
    const { game, fields } = this;
    const explain = el("button", { type: "button", class: "link", onclick: () => this.explain() }, "How to play");
    return [
      el("p", { class: "lead" }, game.pitch, " ", explain),
      fields.variants,
      fields.notes,
      this.company,
      el("div", { class: "fields" }, this.length, this.ownSize),
      houseRulesInput(game, this.setup),
      el("div", { class: "folds" }, el("details", {}, el("summary", {}, "Seats"), this.seats), fields.folded),
    ];
  }

  // What is unusual about the next game. It stays beside the button that deals.
  get inForce() {
    return [this.handicap, this.fields.changes];
  }

  async explain() {
    try {
      showRules(this.game, await post("rules", this.setup));
    } catch (error) {
      this.problem.textContent = error.message;
    }
  }

  // To the nearest number of players that the rules allow, with a partner if they have one.
  resize(wanted) {
    const { game, setup } = this;
    const [players, old] = [nearestCount(playerCounts(game, setup.rules), wanted), [...setup.opponents]];
    if (!hasPartner(game, setup.rules)) setup.partner = null;
    else if (!setup.partner) setup.partner = game.partner ?? (old.length > 1 ? old.splice(old.length >> 1, 1) : old)[0];
    setup.opponents = Array.from({ length: players - (setup.partner ? 2 : 1) }, (_, at) => old[at] ?? old.at(-1));
    if (setup.seat > players) setup.seat = 1;
    this.draw();
  }

  followRules() {
    const { game, setup } = this;
    this.problem.textContent = "";
    if (hasPartner(game, setup.rules) !== Boolean(setup.partner)) this.resize(this.players);
    else this.drawOwnSize();
    if (!this.length.contains(document.activeElement)) this.drawLength();
  }

  draw() {
    this.fields.draw(this.players);
    this.drawBots();
    this.drawLength();
    this.drawOwnSize();
  }

  drawBots() {
    const { game, setup } = this;
    const { opponents, partner } = setup;
    const bot = (label, name, change, groups = game.bots) =>
      groupedSelect(label, groups, name, (chosen) => {
        if (chosen) change(chosen);
        this.drawBots();
      });
    const counts = playerCounts(game, setup.rules).map((players) => [players, `${players - (partner ? 2 : 1)}`]);
    const isMixed = new Set(opponents).size > 1;
    refill(
      this.company,
      select("Opponents", counts, this.players, (players) => this.resize(players)),
      bot("Their strength", isMixed ? null : opponents[0], (name) => opponents.fill(name), isMixed ? [["By seat", [[null, "Mixed"]]], ...game.bots] : game.bots),
      partner && bot("Your partner", partner, (name) => (setup.partner = name)),
    );
    const places = PLACES.slice(0, this.players).map((words, at) => [at + 1, words]);
    refill(
      this.seats,
      select("Your seat", [...places, [null, "Drawn by lot"]], setup.seat, (seat) => (setup.seat = seat)),
      opponents.length > 1 && opponents.map((name, at) => bot(`Opponent ${at + 1}`, name, (chosen) => (opponents[at] = chosen))),
    );
  }

  // An option's limits, and its value for everybody.
  sizeOf(name) {
    const { low, high } = this.game.options.find((option) => option.name === name);
    const usual = this.game.defaults[this.players][name];
    return { low, high, placeholder: usual, value: this.setup.rules[name] ?? usual };
  }

  drawLength() {
    const [name, label] = this.game.length;
    const size = this.sizeOf(name);
    refill(this.length, stepper(label, size.value, size, (value) => this.fields.set(name, `${value ?? ""}`)));
  }

  drawOwnSize() {
    const [{ setup }, [name, label]] = [this, this.game.handicap];
    const size = this.sizeOf(name);
    const tell = () => {
      const isOn = setup.own_size !== null && setup.own_size !== size.value;
      const undo = el("button", { type: "button", class: "link", onclick: takeAway }, "No handicap");
      refill(this.handicap, isOn && [el("strong", {}, "A handicap. "), `You start with ${setup.own_size}, and the others with ${size.value}. `, undo]);
    };
    const takeAway = () => {
      setup.own_size = null;
      this.drawOwnSize();
      this.ownSize.querySelector("input").focus();
    };
    const change = (value) => {
      setup.own_size = value === null || `${value}` === size.value ? null : `${value}`;
      this.problem.textContent = "";
      tell();
    };
    refill(this.ownSize, stepper(label, setup.own_size ?? size.value, { ...size, placeholder: size.value }, change));
    tell();
  }
}

export function setupForm(offer) {
  const chosen = () => offer.games.find(({ name }) => name === (chosenName ?? offer.first));
  const problem = el("p", { class: "problem", role: "alert" });
  const deal = el("button", { class: "primary large" }, "Deal the cards");
  const onsubmit = async (event) => {
    event.preventDefault();
    deal.disabled = true;
    try {
      location.hash = `#/game/${(await post("games", setupOf(chosen()))).key}`;
    } catch (error) {
      problem.textContent = error.message;
      deal.disabled = false;
      deal.focus();
    }
  };
  const [tiles, choices, inForce] = ["tiles", "choices-of-game", "in-force"].map((kind) => el("div", { class: kind }));
  const choose = (game) => {
    chosenName = game.name;
    problem.textContent = "";
    refill(tiles, gameTiles(offer.games, game, choose));
    const setup = new GameSetup(game, problem);
    refill(choices, setup.parts);
    refill(inForce, setup.inForce);
  };
  choose(chosen());
  // The program checks the numbers. A browser would fail silently on one that is folded away.
  const attributes = { class: "panel setup", novalidate: true, onsubmit, onchange: () => (problem.textContent = "") };
  return el("form", attributes, el("h2", {}, "New game"), tiles, choices, el("div", { class: "dealing" }, inForce, problem, deal));
}
