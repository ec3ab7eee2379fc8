// Setting up a real table by clicking, and asking for the best move. The game describes the form.

import { get, post } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { el, refill } from "../common/dom.js";
import { checkbox, select, stepper } from "../common/inputs.js";
import { recall, remember } from "../common/remember.js";
import { topBar } from "../common/top-bar.js";
import { Arrows } from "../table/arrows.js";
import { drawHint, hintWords } from "../table/hint.js";
import { Table } from "../table/table.js";
import { cardField } from "./card-fields.js";
import { hasPartner, houseRulesInput, nearestCount, playerCounts, RuleFields, withOwnDeck } from "./rule-fields.js";

const SEAT = "*";

// By game. The browser keeps them between visits too, unless it refuses to.
const drafts = new Map();

const forSeat = (fields, at) => fields.map((field) => ({ ...field, path: field.path.map((step) => (step === SEAT ? at : step)) }));

function put(file, path, value) {
  const [step, ...rest] = path;
  if (rest.length) put((file[step] ??= typeof rest[0] === "number" ? [] : {}), rest, value);
  else if (value !== null && value !== "") file[step] = value;
}

class Editor {
  constructor(game, form) {
    this.game = game;
    this.form = form;
    this.element = el("div", { class: "table editor" });
    this.more = el("div", { class: "sections" });
    this.problem = el("p", { class: "problem", role: "alert" });
    this.draft = drafts.get(game.name) ?? { ...this.fresh(), ...recall(`position ${game.name}`, {}) };
    drafts.set(game.name, this.draft);
  }

  fresh() {
    const rules = withOwnDeck(this.game, this.game.given_rules);
    return { players: playerCounts(this.game, rules)[0], values: {}, rules, house_rules: true };
  }

  // After every change. A refusal was of the position as it stood.
  keep() {
    this.problem.textContent = "";
    remember(`position ${this.game.name}`, this.draft);
  }

  // Without the fields of rules that are not in force.
  inForce(sections) {
    const rules = { ...this.game.defaults[this.draft.players], ...this.draft.rules };
    const applies = ({ only_with: rule }) => !rule || !["0", "false"].includes(rules[rule]);
    return sections.map((one) => ({ ...one, fields: one.fields.filter(applies) })).filter(({ fields }) => fields.length);
  }

  seats() {
    const { players, rules } = this.draft;
    const remarks = { 0: "to move", 1: "plays after you", ...(hasPartner(this.game, rules) && { [players / 2]: "your partner" }) };
    return Array.from({ length: players }, (_, at) => ({
      title: at ? `Seat ${at + 1}` : "You",
      remark: remarks[at],
      fields: forSeat(at ? this.form.opponent : this.form.you, at),
    }));
  }

  valueOf({ path, start }) {
    const { values } = this.draft;
    return path.join("/") in values ? values[path.join("/")] : structuredClone(start);
  }

  // As a position file would have it.
  fields() {
    const file = { rules: this.draft.rules, house_rules: Boolean(this.game.house_rules) && this.draft.house_rules };
    for (const { fields } of this.inForce([...this.form.middle, ...this.seats(), ...this.form.more])) {
      for (const field of fields) put(file, field.path, this.valueOf(field));
    }
    return file;
  }

  input(field, owner) {
    const value = this.valueOf(field);
    const change = (changed) => {
      this.draft.values[field.path.join("/")] = changed;
      this.keep();
    };
    if (field.kind === "number") return stepper(field.label, value, { low: field.low, placeholder: "?" }, change);
    if (field.kind === "switch") return checkbox(field.label, value, change);
    if (field.kind === "choice") return select(field.label, field.palette.map(([one]) => [one, one]), value, change);
    return cardField(field, owner, value, (changed) => {
      change(changed);
      this.draw();
    });
  }

  section({ title, remark, fields }) {
    const inputs = (isPlain) =>
      fields.filter(({ kind }) => ["number", "switch", "choice"].includes(kind) === isPlain).map((field) => this.input(field, `${title}: `));
    return el(
      "section",
      { class: "seat", "aria-label": title },
      el("header", {}, el("h2", {}, title), remark && el("span", { class: "subtitle" }, remark)),
      inputs(false).length && el("div", { class: "spots" }, inputs(false)),
      inputs(true).length && el("div", { class: "fields" }, inputs(true)),
    );
  }

  draw() {
    const sections = (parts) => this.inForce(parts).map((part) => this.section(part));
    const [you, ...others] = this.seats();
    refill(this.element, [this.form.middle, [you], others].map((parts) => el("div", { class: "sections" }, sections(parts))));
    refill(this.more, sections(this.form.more));
  }
}

function adviceScreen(game, { frame, hint }) {
  const best = el("p", { class: "message advice", role: "status" });
  const buttons = frame.scene.buttons.map(([id, words]) => el("button", { "data-button": id, disabled: true }, words));
  const back = el("a", { class: "button primary", href: `#/position/${game.name}` }, "Change the position");
  const table = new Table(el("div", { class: "bar" }, best, el("div", { class: "buttons" }, buttons, back)));
  table.draw(frame, frame.mover);
  const advice = drawHint(hint, frame.mover, new Arrows(table), (rank) => (best.textContent = hintWords(hint, rank).join(" ")));
  return [topBar(`Your table: ${game.title}`), el("main", { class: "room" }, table.element, el("aside", {}, advice))];
}

// The advice has an address of its own, so that Back leads from it to the position.
let lastAdvice = { asked: "", answer: null };

async function adviceFor(editor) {
  const fields = editor.fields();
  const asked = JSON.stringify([editor.game.name, fields]);
  if (lastAdvice.asked !== asked) lastAdvice = { asked, answer: await post(`positions/${editor.game.name}`, fields) };
  return lastAdvice.answer;
}

function editingScreen(editor, games, redraw) {
  const { game, draft, problem } = editor;
  const ask = async () => {
    try {
      await adviceFor(editor);
      location.hash = `#/position/${game.name}?advice`;
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const startOver = async () => {
    if (!(await confirmed("Start over?", "The position that you have set up will be lost.", "Start over"))) return;
    Object.assign(draft, editor.fresh());
    editor.keep();
    redraw();
  };
  const players = el("div");
  const seat = (wanted) => {
    const counts = playerCounts(game, draft.rules);
    draft.players = nearestCount(counts, wanted);
    const resize = (count) => {
      seat(count);
      rules.draw(count);
    };
    refill(players, select("Players", counts.map((count) => [count, `${count}`]), draft.players, resize));
    editor.keep();
    editor.draw();
  };
  const rules = new RuleFields(game, draft.rules, () => seat(draft.players));
  seat(draft.players);
  rules.draw(draft.players);
  const changeGame = (name) => (location.hash = `#/position/${name}`);
  const main = el(
    "main",
    { class: "sheet", onchange: () => editor.keep() },
    el("div", { class: "fields" }, select("Game", games.map(({ name, title }) => [name, title]), game.name, changeGame), players, rules.variants),
    houseRulesInput(game, draft),
    rules.changes,
    el("p", { class: "faint" }, "Pick any card or pile to change it. A number that shows a ? can stay open."),
    editor.element,
    el("div", { class: "folds" }, el("details", {}, el("summary", {}, "More about the table"), el("div", { class: "table editor" }, editor.more)), rules.folded),
    el("div", { class: "asking" }, problem, el("button", { class: "primary large", onclick: ask }, "What is the best move?")),
  );
  return [topBar("Your real table", el("button", { onclick: startOver }, "Start over")), main];
}

export async function editorScreen({ key, query, offer, gameNamed, show }) {
  const game = gameNamed(key) ?? gameNamed(offer.first);
  const editor = new Editor(game, await get(`positions/${game.name}`));
  const edit = () => show(...editingScreen(editor, offer.games, edit));
  if (!query.has("advice")) return edit();
  try {
    show(...adviceScreen(game, await adviceFor(editor)));
  } catch (error) {
    history.replaceState(null, "", `#/position/${game.name}`);
    edit();
    editor.problem.textContent = error.message;
  }
}
