// The choices before a game.

import { post } from "../common/api.js";
import { el, refill } from "../common/dom.js";
import { select, stepper } from "../common/inputs.js";
import { houseRulesInput, ruleInputs, showRules } from "../common/rules.js";
import { counted } from "../common/words.js";
import { drawCard } from "../table/cards.js";

const HANDICAPS = [-10, -7, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10];
const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];

// Each game's choices last while the page is open, so that a rematch is one click.
const setups = new Map();
let chosenName;

function setupOf(game) {
  const fresh = { game: game.name, opponents: [...game.opponents], seat: 1, rules: { ...game.rules }, handicap: 0 };
  if (!setups.has(game.name)) setups.set(game.name, { ...fresh, house_rules: Boolean(game.house_rules) });
  return setups.get(game.name);
}

const gameTiles = (games, chosen, choose) =>
  el(
    "div",
    { class: "tiles" },
    games.map((game) =>
      el(
        "button",
        { type: "button", class: "tile", "aria-pressed": `${game === chosen}`, "data-focus": game.name, onclick: () => choose(game) },
        el("span", { class: "fan", "aria-hidden": "true" }, game.emblem.map(drawCard)),
        el("strong", {}, game.title),
      ),
    ),
  );

function botOptions({ levels, bots }) {
  const remarks = { 0: " (beginner)", [levels.length - 1]: " (strongest)" };
  return [...levels.map((name, at) => [name, `Level ${at + 1}${remarks[at] ?? ""}`]), ...bots.map((name) => [name, name])];
}

function mainInputs(game, setup, redraw) {
  const { opponents, rules } = setup;
  const players = opponents.length + 1;
  const changing = (change) => (value) => {
    change(value);
    redraw();
  };
  const resize = (count) => {
    setup.opponents = Array.from({ length: count }, (_, at) => opponents[at] ?? opponents.at(-1));
    if (setup.seat > count + 1) setup.seat = 1;
  };
  const isMixed = new Set(opponents).size > 1;
  const strengths = isMixed ? [[null, "Mixed"], ...botOptions(game)] : botOptions(game);
  const length = game.options.find(({ name }) => name === game.length_option);
  const usualLength = game.defaults[players][length.name];
  const changeLength = (value) => (value === null ? delete rules[length.name] : (rules[length.name] = `${value}`));
  return [
    select("Opponents", game.players.map((seats) => [seats - 1, `${seats - 1}`]), opponents.length, changing(resize)),
    select("Their strength", strengths, isMixed ? null : opponents[0], changing((name) => name && opponents.fill(name))),
    stepper(game.length_label, rules[length.name] ?? usualLength, { ...length, placeholder: rules[length.name] ?? usualLength }, changeLength),
  ];
}

function seatInputs(game, setup, redraw) {
  const places = PLACES.slice(0, setup.opponents.length + 1).map((words, at) => [at + 1, words]);
  const where = game.handicap_option.replace("_size", "");
  const handicap = (cards) => (cards ? `${counted(Math.abs(cards), "card")} ${cards < 0 ? "fewer" : "more"} in your ${where}` : "None");
  const opponent = (name, at) =>
    select(`Opponent ${at + 1}`, botOptions(game), name, (chosen) => {
      setup.opponents[at] = chosen;
      redraw();
    });
  return [
    select("You play", [...places, [null, "As the lot falls"]], setup.seat, (seat) => (setup.seat = seat)),
    select("Handicap", HANDICAPS.map((cards) => [cards, handicap(cards)]), setup.handicap, (cards) => (setup.handicap = cards)),
    setup.opponents.length > 1 && setup.opponents.map(opponent),
  ];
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
    }
  };
  const [top, seats, rules] = [el("div"), el("div", { class: "fields" }), el("div")];
  const choose = (game) => {
    chosenName = game.name;
    problem.textContent = "";
    redraw();
  };
  const redraw = () => {
    const [game, setup] = [chosen(), setupOf(chosen())];
    const explain = el("button", { type: "button", class: "link", onclick: () => showRules(game) }, "How to play");
    refill(
      top,
      gameTiles(offer.games, game, choose),
      el("p", { class: "lead" }, game.pitch, " ", explain),
      el("div", { class: "fields" }, mainInputs(game, setup, redraw)),
      houseRulesInput(game, setup),
    );
    refill(seats, seatInputs(game, setup, redraw));
    refill(rules, ruleInputs(game, setup.opponents.length + 1, setup.rules, { except: game.length_option }));
  };
  redraw();
  return el(
    "form",
    { class: "panel setup", onsubmit },
    el("h2", {}, "New game"),
    top,
    el("details", {}, el("summary", {}, "Seats and handicap"), seats),
    el("details", {}, el("summary", {}, "House rules"), rules),
    problem,
    deal,
  );
}
