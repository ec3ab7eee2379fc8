// The questions that are left once a card has a place: which payment, door, colour or groups.

import { openDialog } from "../common/dialog.js";
import { el, single } from "../common/dom.js";
import { drawCard, drawChips } from "./cards.js";

function answerButton(choice, answer) {
  const picture = (choice.card && drawCard(choice.card)) || (choice.chips && drawChips(choice.chips));
  return el(
    "button",
    { class: "choice", onclick: single(() => answer(choice.answer)) },
    picture && el("span", { "aria-hidden": "true" }, picture),
    el("strong", {}, choice.answer),
    choice.note && el("small", {}, choice.note),
  );
}

// Resolves with one of the moves, or with nothing if the person thinks better of it.
export async function chooseAmong(moves) {
  for (let step = 0; moves[0].choices[step]; step += 1) {
    const byAnswer = new Map(moves.map((move) => [move.choices[step].answer, move.choices[step]]));
    const choices = [...byAnswer.values()];
    if (choices.length === 1 && !choices[0].always_asked) continue;
    const buttons = (answer) => el("div", { class: "choices" }, choices.map((one) => answerButton(one, answer)));
    // To name a phase or a colour, it is the hand that must stay in sight.
    const kind = !moves[0].card || choices[0].card?.suited ? "question high" : "question";
    const chosen = await openDialog(choices[0].question, buttons, kind);
    if (chosen === undefined) return undefined;
    moves = moves.filter((move) => move.choices[step].answer === chosen);
  }
  return moves[0];
}
