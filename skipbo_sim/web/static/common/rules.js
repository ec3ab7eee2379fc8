// A game's rules: to read, and to change.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { checkbox, select, textInput } from "./inputs.js";

const HOW_TO_PLAY = [
  "A gold bar marks each card that you can play.",
  "Pick a card, and the places that take it light up. Then pick one of them, or drag the card there.",
  "Try any other place to learn why the card can't go there.",
  "By keyboard: the left and right arrows move, Enter picks, and Escape puts a card back. H asks for a hint, and U takes a move back.",
];
const YES_OR_NO = { true: "yes", false: "no" };

const list = (sentences) => el("ul", {}, sentences.map((sentence) => el("li", {}, sentence)));

// With a frame, it starts with what is special at that table.
export function showRules(game, { changed_rules: changed = {}, house_rules: own = null } = {}) {
  const houseRules = game.options
    .filter(({ name }) => name in changed)
    .map(({ name, meaning }) => `${meaning}: ${YES_OR_NO[changed[name]] ?? changed[name]}`);
  if (own) houseRules.unshift([`The house rules in ${own.name}.`, ...own.sentences].join(" "));
  openDialog(`How to play ${game.title}`, () =>
    el(
      "div",
      { class: "prose", tabindex: -1, autofocus: true },
      el("p", { class: "lead" }, game.pitch),
      houseRules.length && [el("h3", {}, "Changed at this table"), list(houseRules)],
      el("h3", {}, "The rules"),
      list(game.printed_rules),
      el("h3", {}, "On this page"),
      list(HOW_TO_PLAY),
      el("details", {}, el("summary", {}, "Our rulings"), list(game.rulings)),
    ),
  );
}

// For the house rules from the command line, if this game has any. It writes into `choices`.
export function houseRulesInput({ house_rules: own }, choices) {
  if (!own) return null;
  const input = checkbox(`Play by the house rules in ${own.name}`, choices.house_rules, (isOn) => (choices.house_rules = isOn));
  return el("div", { class: "own-rules" }, input, own.sentences.map((words) => el("p", { class: "faint" }, words)));
}

// Inputs that write into `rules`. It holds only the changed ones, as they would be typed.
export function ruleInputs(game, players, rules, { except = "" } = {}) {
  const usual = game.defaults[players];
  const input = ({ name, meaning, choices, allowed }) => {
    const change = (value) => (value && value !== usual[name] ? (rules[name] = value) : delete rules[name]);
    if (!choices.length) return textInput(meaning, { name, value: rules[name], placeholder: usual[name], title: allowed }, change);
    return select(meaning, choices.map((one) => [one, YES_OR_NO[one] ?? one]), rules[name] ?? usual[name], change);
  };
  return el("div", { class: "rule-inputs" }, game.options.filter(({ name }) => name !== except).map(input));
}
