// The position editor's fields that hold cards. A click opens all the cards to pick from.

import { openDialog } from "../common/dialog.js";
import { el, refill } from "../common/dom.js";
import { drawCard, drawGap } from "../table/cards.js";

const ADVICE = {
  cards: "Pick cards to add them.",
  pile: "Pick cards to put them on top. The last one is the top card.",
  groups: "Pick the cards in order: a run from its low end, and of two groups the set first.",
};

const cardOf = (field, value) => field.palette.find(([one]) => one === value)?.[1];
const picture = (card) => (card ? drawCard(card) : drawGap());

const cardButton = (card, words, onclick) =>
  el("button", { class: "bare", "aria-label": words, title: words, onclick }, picture(card));

const palette = (field, verb, pick) =>
  el(
    "div",
    { class: field.palette.length > 30 ? "palette small" : "palette" },
    field.palette.map(([value, card]) => cardButton(card, `${verb} ${card?.name ?? "no card"}`, () => pick(value))),
  );

// Edits `values` in place.
function editCards(field, title, values) {
  const chosen = el("div", { class: "palette chosen", "aria-live": "polite" });
  const change = (...splice) => {
    values.splice(...splice);
    const remover = (value, at) => cardButton(cardOf(field, value), `Remove ${cardOf(field, value).name}`, () => change(at, 1));
    refill(chosen, values.length ? values.map(remover) : el("span", { class: "faint" }, "No cards yet."));
  };
  change(0, 0);
  return openDialog(title, (answer) => [
    chosen,
    el("p", { class: "faint" }, `${ADVICE[field.kind]} Pick one above to remove it.`),
    palette(field, "Add", (value) => change(values.length, 0, value)),
    el(
      "div",
      { class: "buttons" },
      el("button", { onclick: () => change(0, values.length) }, "Clear"),
      el("button", { class: "primary", onclick: () => answer() }, "Done"),
    ),
  ], "roomy");
}

function holder(label, title, cards, spread, onclick) {
  const names = cards.map((card) => card?.name ?? "no card").join(", ") || "empty";
  const shown = cards.some(Boolean) ? cards.map(picture) : el("span", { class: "card gap" }, "+");
  return el(
    "button",
    { class: `bare spot ${spread}`, "aria-label": `${title}: ${names}`, "data-focus": title, onclick },
    el("span", { class: "label" }, label),
    el("span", { class: "cards" }, shown),
  );
}

// `value` is as in a position file, and so is what `change` is given.
export function cardField(field, owner, value, change) {
  const title = `${owner}${field.label}`;
  const cardsOf = (values) => values.map((one) => cardOf(field, one));
  if (field.kind === "card") {
    const pick = async () => change((await openDialog(title, (answer) => palette(field, "Pick", answer), "roomy")) ?? value);
    return holder(field.label, title, cardsOf([value]), "stack", pick);
  }
  if (field.kind === "groups") {
    return [...value, []].map((group, at) => {
      const edit = async () => {
        await editCards(field, `${title} ${at + 1}`, group);
        change([...value.slice(0, at), group, ...value.slice(at + 1)].filter((one) => one.length));
      };
      return holder(`${field.label} ${at + 1}`, `${title} ${at + 1}`, cardsOf(group), "row", edit);
    });
  }
  const inOrder = (values) => (field.kind === "pile" ? [...values].reverse() : [...values]);
  const edit = async () => {
    const values = inOrder(value);
    await editCards(field, title, values);
    change(inOrder(values));
  };
  return holder(field.label, title, cardsOf(inOrder(value)), field.kind === "pile" ? "column" : "row", edit);
}
