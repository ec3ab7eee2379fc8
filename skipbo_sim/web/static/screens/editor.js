// Setting up a real table by clicking, and asking for the best move. The game describes the form.

import { get, post } from "../common/api.js";
import { el, refill } from "../common/dom.js";
import { checkbox, select, stepper } from "../common/inputs.js";
import { recall, remember } from "../common/remember.js";
import { houseRulesInput, ruleInputs } from "../common/rules.js";
import { topBar } from "../common/top-bar.js";
import { Arrows } from "../table/arrows.js";
import { drawHint } from "../table/hint.js";
import { Table } from "../table/table.js";
import { cardField } from "./card-fields.js";

const SEAT = "*";

const forSeat = (fields, at) => fields.map((field) => ({ ...field, path: field.path.map((step) => (step === SEAT ? at : step)) }));

function put(file, [step, ...rest], value) {
  if (rest.length) put((file[step] ??= typeof rest[0] === "number" ? [] : {}), rest, value);
  else if (value !== null) file[step] = value;
}

class Editor {
  constructor(game, form) {
    Object.assign(this, { game, form, element: el("div", { class: "table editor" }), more: el("div", { class: "sections" }) });
    this.draft = recall(`position ${game.name}`, this.fresh());
    this.house_rules = Boolean(game.house_rules);
  }

  fresh() {
    return { players: this.game.players[0], values: {}, rules: { ...this.game.rules } };
  }

  keep() {
    remember(`position ${this.game.name}`, this.draft);
  }

  seats() {
    return Array.from({ length: this.draft.players }, (_, at) => ({
      title: at ? `Seat ${at + 1}` : "You",
      remark: ["to move", "plays after you"][at],
      fields: forSeat(at ? this.form.opponent : this.form.you, at),
    }));
  }

  valueOf({ path, start }) {
    const { values } = this.draft;
    return path.join("/") in values ? values[path.join("/")] : structuredClone(start);
  }

  // As a position file would have it.
  fields() {
    const file = { rules: this.draft.rules, house_rules: this.house_rules };
    for (const { fields } of [...this.form.middle, ...this.seats(), ...this.form.more]) {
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
    const sections = (parts) => parts.map((part) => this.section(part));
    const [you, ...others] = this.seats();
    refill(this.element, [this.form.middle, [you], others].map((parts) => el("div", { class: "sections" }, sections(parts))));
    refill(this.more, sections(this.form.more));
  }
}

function answerScreen(game, { frame, hint }, goBack) {
  const best = el("p", { class: "message advice", role: "status" }, `Best: ${hint.moves[0].words}.`);
  const buttons = frame.scene.buttons.map(([id, words]) => el("button", { "data-button": id, disabled: true }, words));
  const back = el("button", { class: "primary", onclick: goBack }, "Change the position");
  const table = new Table(el("div", { class: "bar" }, best, el("div", { class: "buttons" }, buttons, back)));
  table.draw(frame, frame.mover);
  const advice = drawHint(hint, frame.mover, new Arrows(table));
  return [topBar(`Your table: ${game.title}`), el("main", { class: "room" }, table.element, el("aside", {}, advice))];
}

export async function editorScreen({ key, offer, gameNamed, show }) {
  const editor = new Editor(gameNamed(key) ?? gameNamed(offer.first), await get(`positions/${key || offer.first}`));
  const { game } = editor;
  const problem = el("p", { class: "problem", role: "alert" });
  const ask = async () => {
    editor.keep();
    try {
      show(...answerScreen(game, await post(`positions/${game.name}`, editor.fields()), edit));
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const redrawing = (change) => (value) => {
    change(value);
    editor.keep();
    edit();
  };
  const edit = () => {
    const { draft } = editor;
    problem.textContent = "";
    editor.draw();
    const choices = el(
      "div",
      { class: "fields" },
      select("Game", offer.games.map(({ name, title }) => [name, title]), game.name, (name) => (location.hash = `#/position/${name}`)),
      select("Players", game.players.map((seats) => [seats, `${seats}`]), draft.players, redrawing((seats) => (draft.players = seats))),
      el("button", { onclick: redrawing(() => (editor.draft = editor.fresh())) }, "Start over"),
    );
    show(
      topBar("Your real table"),
      el(
        "main",
        { class: "sheet" },
        choices,
        houseRulesInput(game, editor),
        el("p", { class: "faint" }, "Pick any card or pile to change it. A number that shows a ? can stay open."),
        editor.element,
        el("details", {}, el("summary", {}, "More about the table"), el("div", { class: "table editor" }, editor.more)),
        el("details", {}, el("summary", {}, "House rules"), ruleInputs(game, draft.players, draft.rules)),
        el("div", { class: "asking" }, problem, el("button", { class: "primary large", onclick: ask }, "What is the best move?")),
      ),
    );
  };
  edit();
}
