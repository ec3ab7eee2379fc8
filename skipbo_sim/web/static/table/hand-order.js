// Where colours matter, a hand comes sorted by them. For sets and runs, numbers are handier.

import { checkbox } from "../common/inputs.js";
import { recall, remember } from "../common/remember.js";

let byNumber = recall("by number", false);

const rank = (card) => (card.caption ? 100 : Number(card.face));

export function inHandOrder(frame) {
  if (!byNumber) return frame;
  const sorted = structuredClone(frame);
  for (const { id, cards } of sorted.scene.seats.flatMap((seat) => seat.spots)) {
    if (id === "hand" && cards.some((card) => card.suited)) cards.sort((one, other) => rank(one) - rank(other));
  }
  return sorted;
}

export const handOrderInput = (game, changed) =>
  game.emblem.some((card) => card.suited) &&
  checkbox("Sort my hand by number", byNumber, (checked) => {
    byNumber = checked;
    remember("by number", byNumber);
    changed();
  });
