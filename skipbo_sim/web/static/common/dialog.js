// One dialog at a time. Escape, the cross and a click beside it all close it with no answer.

import { el, single } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let dismiss = null;

export const closeDialog = () => dismiss?.();

// The arrow keys go round among buttons that stand together.
function stepAmongButtons(event) {
  const buttons = [...(event.target.closest(".choices, .buttons, .palette")?.querySelectorAll("button, a") ?? [])];
  if (!Object.hasOwn(STEPS, event.key) || !buttons.length) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length).focus();
}

// `content(answer)` makes what it holds. Resolves with what `answer` is given, or with what
// `beside(click)` makes of a click outside it. Only the content scrolls: the title and the cross
// stay in view, and so does a row of buttons at its end.
export function openDialog(title, content, kind = "", beside = null) {
  closeDialog();
  return new Promise((resolve) => {
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const inside = el("div", { class: "inside", tabindex: 0 }, content(answer));
    const buttons = inside.querySelector(":scope > .buttons:last-child");
    const dialog = el(
      "dialog",
      {
        class: kind,
        "aria-label": title,
        onclose: () => answer(),
        onclick: single((event) => event.target === dialog && answer(beside?.(event))),
        onkeydown: stepAmongButtons,
      },
      el("h2", {}, title),
      inside,
      buttons && el("div", { class: "foot" }, buttons),
      el("button", { class: "cross", "aria-label": "Close", onclick: () => answer() }, "×"),
    );
    dismiss = answer;
    document.body.append(dialog);
    dialog.showModal();
    if (inside.scrollHeight <= inside.clientHeight) inside.tabIndex = -1;
  });
}

export const confirmed = (question, consequence, yes) =>
  openDialog(question, (answer) => [
    el("p", {}, consequence),
    el(
      "div",
      { class: "buttons" },
      el("button", { autofocus: true, onclick: single(() => answer(false)) }, "Cancel"),
      el("button", { class: "primary", onclick: single(() => answer(true)) }, yes),
    ),
  ]);
