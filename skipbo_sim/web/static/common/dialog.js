// One dialog at a time. Escape, the cross and a click beside it all close it with no answer.

import { el, single } from "./dom.js";

let dismiss = () => {};

export const closeDialog = () => dismiss();

// `content(answer)` makes what it holds. Resolves with what `answer` is given.
export function openDialog(title, content, kind = "") {
  closeDialog();
  return new Promise((resolve) => {
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const cross = el("button", { class: "cross", "aria-label": "Close", onclick: () => answer() }, "×");
    const dialog = el(
      "dialog",
      {
        class: kind,
        "aria-label": title,
        onclose: () => answer(),
        onclick: single((event) => event.target === dialog && answer()),
      },
      el("div", { class: "inside" }, el("h2", {}, title), content(answer), cross),
    );
    dismiss = answer;
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const confirmed = (question, consequence, yes) =>
  openDialog(question, (answer) => [
    el("p", {}, consequence),
    el(
      "div",
      { class: "buttons" },
      el("button", { onclick: () => answer(false) }, "Cancel"),
      el("button", { class: "primary", onclick: single(() => answer(true)) }, yes),
    ),
  ]);
