// The questions that are left once a card has a place: which payment, door, colour or groups.

import { openDialog } from "../common/dialog.js";
import { el, single } from "../common/dom.js";
import { drawCard, drawChips } from "./cards.js";

function answerButton(choice, answer, isFirst) {
  const door = choice.door && el("span", { class: "door" }, `${choice.door}`);
  const picture = (choice.card && drawCard(choice.card)) || (choice.chips && drawChips(choice.chips)) || door;
  return el(
    "button",
    { class: "choice", autofocus: isFirst, onclick: single(() => answer(choice.answer)) },
    picture && el("span", { "aria-hidden": "true" }, picture),
    el("strong", {}, choice.answer),
    choice.note && el("small", {}, choice.note),
  );
}

// The doors on the table can be picked too. They are small, so the nearest one in their slot counts.
function doorAt(slot, { clientX, clientY }) {
  const box = slot.getBoundingClientRect();
  if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom + 12) return 0;
  const distances = [...slot.querySelectorAll(".door")].map((door) => {
    const { left, right } = door.getBoundingClientRect();
    return Math.abs((left + right) / 2 - clientX);
  });
  return distances.indexOf(Math.min(...distances)) + 1;
}

async function ask(choices, move) {
  const slot = choices[0].door ? document.querySelector(`.middle [data-spot="${CSS.escape(move.target)}"] .slot`) : null;
  const buttons = (answer) => el("div", { class: "choices" }, choices.map((one, at) => answerButton(one, answer, !at)));
  const beside = (click) => slot && choices.find(({ door }) => door === doorAt(slot, click))?.answer;
  // To name a phase or a colour, it is the hand that must stay in sight.
  const kind = !move.card || choices[0].card?.suited ? "question high" : "question";
  slot?.classList.add("asked");
  const chosen = await openDialog(choices[0].question, buttons, kind, beside);
  slot?.classList.remove("asked");
  return chosen ?? undefined;
}

// Resolves with one of the moves, or with nothing if the person thinks better of it.
export async function chooseAmong(moves) {
  for (let step = 0; moves[0].choices[step]; step += 1) {
    const byAnswer = new Map(moves.map((move) => [move.choices[step].answer, move.choices[step]]));
    const choices = [...byAnswer.values()];
    if (choices.length === 1 && !choices[0].always_asked) continue;
    const chosen = await ask(choices, moves[0]);
    if (chosen === undefined) return undefined;
    moves = moves.filter((move) => move.choices[step].answer === chosen);
  }
  return moves[0];
}
