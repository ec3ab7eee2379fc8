// The rules of a game to come, or of a real table. Every input writes into `rules`, which holds
// only those that differ from the usual ones, as they would be typed.

import { el, refill } from "../common/dom.js";
import { checkbox, radios, select, stepper, textInput } from "../common/inputs.js";
import { recall, remember } from "../common/remember.js";

const YES_OR_NO = { true: "yes", false: "no" };
const NUMBERS = Array.from({ length: 12 }, (_, at) => at + 1);

const deckNames = (game) => game.deck.map(([name]) => name);
const namesIn = ({ variants }) => [...new Set(variants.flatMap(({ rules }) => Object.keys(rules)))];

// None, if the rules are of a third kind.
const variantOf = (question, rules) => question.variants.find((one) => namesIn(question).every((name) => one.rules[name] === rules[name]));

const variantsOf = (game, rules) => game.questions.map((question) => variantOf(question, rules)).filter(Boolean);

export const hasPartner = (game, rules) => variantsOf(game, rules).some((one) => one.has_partner);

export const playerCounts = (game, rules) => game.players.filter((count) => variantsOf(game, rules).every((one) => one.players.includes(count)));

export const nearestCount = (counts, wanted) => counts.find((count) => count >= wanted) ?? counts.at(-1);

// A person's deck stays the same from day to day, so this browser keeps it.
export function withOwnDeck(game, rules) {
  const isGiven = deckNames(game).some((name) => name in rules);
  return { ...(isGiven ? {} : recall(`deck ${game.name}`, {})), ...rules };
}

// For the house rules from the command line, if this game has any. It writes into `choices`.
export function houseRulesInput({ house_rules: own }, choices) {
  if (!own) return null;
  const input = checkbox(`Play by the house rules in ${own.name}`, choices.house_rules, (isOn) => (choices.house_rules = isOn));
  return el("div", { class: "own-rules" }, input, own.sentences.map((words) => el("p", { class: "faint" }, words)));
}

export class RuleFields {
  // `changed()` is called after every change. The option `inSight` has an input elsewhere.
  constructor(game, rules, changed, inSight = "") {
    this.game = game;
    this.rules = rules;
    this.changed = changed;
    this.inSight = inSight;
    this.usual = {};
    this.variants = el("div", { class: "variants" });
    this.notes = el("div", { class: "variant-notes" });
    this.changes = el("div", { class: "changes" });
    this.deck = el("div", { class: "deck-inputs" });
    this.others = el("div", { class: "rule-inputs" });
    this.folded = [
      game.deck.length && el("details", {}, el("summary", {}, "Your own deck"), this.deck),
      el("details", {}, el("summary", {}, "House rules"), this.others),
    ];
  }

  draw(players) {
    this.usual = this.game.defaults[players];
    this.drawFolded();
    this.drawInSight();
  }

  set(name, value) {
    if (value && value !== this.usual[name]) this.rules[name] = value;
    else delete this.rules[name];
    const deck = deckNames(this.game);
    if (deck.includes(name)) remember(`deck ${this.game.name}`, Object.fromEntries(Object.entries(this.rules).filter(([one]) => deck.includes(one))));
    this.drawInSight();
    this.changed();
  }

  setAll(names, values = {}) {
    for (const name of names) this.set(name, values[name]);
    this.drawFolded();
  }

  drawInSight() {
    const { game, rules } = this;
    const ask = (question) => {
      const choose = (variant) => this.setAll(namesIn(question), variant.rules);
      return radios(question.title, question.variants.map((one) => [one, one.words]), variantOf(question, rules), choose);
    };
    const remarks = ({ note, warning }) => [note && el("p", { class: "faint" }, note), warning && el("p", { class: "warning", role: "status" }, warning)];
    refill(this.variants, game.questions.map(ask));
    refill(this.notes, variantsOf(game, rules).map(remarks));
    refill(this.changes, this.foldedChanges());
  }

  // So that no change is in force unseen.
  foldedChanges() {
    const { game, rules } = this;
    const chosen = game.questions.filter((question) => variantOf(question, rules)).flatMap(namesIn);
    const isInSight = (name) => chosen.includes(name) || (name === this.inSight && !rules[name].includes(","));
    const options = game.options.filter(({ name }) => name in rules && !isInSight(name));
    const deck = new Map(game.deck);
    const line = (title, undo, some) => {
      const words = some.map(({ name, meaning }) => `${deck.get(name) ?? meaning}: ${YES_OR_NO[rules[name]] ?? rules[name].replaceAll(/,\s*/g, ", ")}.`);
      const onclick = () => this.setAll(some.map(({ name }) => name));
      return some.length && el("p", {}, el("strong", {}, `${title}. `), `${words.join(" ")} `, el("button", { type: "button", class: "link", onclick }, undo));
    };
    return [
      line("Your own deck", "Use the usual deck", options.filter(({ name }) => deck.has(name))),
      line("House rules", "Use the usual rules", options.filter(({ name }) => !deck.has(name))),
    ];
  }

  drawFolded() {
    const { game, rules, usual } = this;
    const input = ({ name, meaning, choices, allowed }) => {
      const change = (value) => this.set(name, value);
      if (!choices.length) return textInput(meaning, { name, value: rules[name], placeholder: usual[name], title: allowed }, change);
      return select(meaning, choices.map((one) => [one, YES_OR_NO[one] ?? one]), rules[name] ?? usual[name], change);
    };
    refill(this.others, game.options.filter(({ name }) => name !== this.inSight && !deckNames(game).includes(name)).map(input));
    refill(this.deck, game.deck.map(([name, label]) => this.deckInput(game.options.find((one) => one.name === name), label)));
  }

  deckInput(option, label) {
    const [{ name, low, high }, usual] = [option, this.usual[option.name]];
    const now = this.rules[name] ?? usual;
    if (!option.per_number) return stepper(label, now, { low, high, placeholder: usual }, (count) => this.set(name, `${count ?? ""}`));
    const counts = now.split(",");
    const read = () => {
      const values = inputs.map((input) => input.value || usual);
      const differ = new Set(values).size > 1;
      if (differ) all.querySelector("input").value = "";
      this.set(name, differ ? values.join(",") : values[0]);
    };
    const inputs = NUMBERS.map((number) => {
      const value = counts[number - 1] ?? counts[0];
      return el("input", { type: "number", min: low, max: high, value, placeholder: usual, "aria-label": `${label}: ${number}s`, oninput: read });
    });
    const all = stepper(label, counts.length > 1 ? null : now, { low, high }, (count) => {
      for (const input of inputs) input.value = `${count ?? usual}`;
      read();
    });
    return el("div", {}, all, el("div", { class: "by-number" }, inputs.map((input, at) => el("label", {}, `${at + 1}s`, input))));
  }
}
