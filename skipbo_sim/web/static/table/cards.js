// Cards and chips.

import { el } from "../common/dom.js";
import { counted } from "../common/words.js";

export function drawCard(card) {
  const kinds = ["card", card.colour, card.caption && !card.suited && card.colour !== "wild" && "golden"];
  return el(
    "span",
    { class: kinds.filter(Boolean).join(" "), role: "img", "aria-label": card.name, "data-code": card.code },
    card.face && [
      el("span", { class: "corner", "data-print": card.face }, card.suited && el("i", { class: "shape" })),
      el("span", { class: "face" }, card.face),
    ],
    card.caption && el("span", { class: "caption", "data-print": card.caption }),
  );
}

export const drawGap = () => el("span", { class: "card gap" });

export function drawChips({ purple, orange }) {
  const some = (count, colour, worth) =>
    count > 0 && el("span", { class: "some" }, el("i", { class: `chip ${colour}` }, worth), `×${count}`);
  const words = `${counted(purple, "purple chip")} worth 5, and ${counted(orange, "orange chip")} worth 1`;
  const chips = purple + orange ? [some(purple, "purple", "5"), some(orange, "orange", "1")] : "no chips";
  return el("span", { class: "chips", role: "img", "aria-label": words, title: words }, chips);
}
