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

// Resolves with the new cards, or with the old ones if the dialog is cancelled.
async function editCards(field, title, old) {
  const values = [...old];
  const chosen = el("div", { class: "palette chosen", role: "group", "aria-label": "The chosen cards", "aria-live": "polite" });
  const change = (at, removed, ...added) => {
    const hadFocus = chosen.contains(document.activeElement);
    values.splice(at, removed, ...added);
    const remover = (value, place) => cardButton(cardOf(field, value), `Remove ${cardOf(field, value).name}`, () => change(place, 1));
    refill(chosen, values.length ? values.map(remover) : el("span", { class: "faint" }, "No cards yet."));
    if (hadFocus) (chosen.querySelectorAll("button")[Math.min(at, values.length - 1)] ?? adders.querySelector("button")).focus();
  };
  const adders = palette(field, "Add", (value) => change(values.length, 0, value));
  change(0, 0);
  const content = (answer) => [
    chosen,
    el("p", { class: "faint" }, `${ADVICE[field.kind]} Pick one above to remove it.`),
    adders,
    el(
      "div",
      { class: "buttons" },
      el("button", { onclick: () => change(0, values.length) }, "Clear"),
      el("button", { onclick: () => answer(old) }, "Cancel"),
      el("button", { class: "primary", onclick: () => answer(values) }, "Done"),
    ),
  ];
  return (await openDialog(title, content, "roomy")) ?? old;
}

function holder(owner, label, cards, spread, onclick) {
  const empty = el("span", { class: "card gap", role: "img", "aria-label": "no card" }, "+");
  return el(
    "button",
    { class: `bare spot ${spread}`, "data-focus": `${owner}${label}`, onclick },
    el("span", { class: "label", "data-owner": owner }, label),
    el("span", { class: "cards" }, cards.some(Boolean) ? cards.map(picture) : empty),
  );
}

// `value` is as in a position file, and so is what `change` is given.
export function cardField(field, owner, value, change) {
  const title = `${owner}${field.label}`;
  const cardsOf = (values) => values.map((one) => cardOf(field, one));
  if (field.kind === "card") {
    const pick = async () => change((await openDialog(title, (answer) => palette(field, "Pick", answer), "roomy")) ?? value);
    return holder(owner, field.label, cardsOf([value]), "stack", pick);
  }
  if (field.kind === "groups") {
    return [...value, []].map((group, at) => {
      const edit = async () => {
        const cards = await editCards(field, `${title} ${at + 1}`, group);
        change([...value.slice(0, at), cards, ...value.slice(at + 1)].filter((one) => one.length));
      };
      return holder(owner, `${field.label} ${at + 1}`, cardsOf(group), "row", edit);
    });
  }
  const inOrder = (values) => (field.kind === "pile" ? [...values].reverse() : [...values]);
  const edit = async () => change(inOrder(await editCards(field, title, inOrder(value))));
  return holder(owner, field.label, cardsOf(inOrder(value)), field.kind === "pile" ? "column" : "row", edit);
}
