// What is said on the table itself: how to begin, and what the others did since the person's turn.

import { openDialog } from "../common/dialog.js";
import { el, single } from "../common/dom.js";

const TITLE = "Since your last turn";

const list = (since) => el("ol", { class: "since" }, since.map(({ text }) => el("li", {}, text)));

export const drawWelcome = (lines, dismiss) =>
  el(
    "section",
    { class: "welcome", "aria-label": "Your first turn" },
    el("h2", {}, "Your first turn"),
    el("button", { onclick: single(dismiss) }, "Got it"),
    el("ul", {}, lines.map((line) => el("li", {}, line))),
  );

// Beside a wide table.
export const drawSince = (since) => since.length && el("section", { class: "panel", "aria-label": TITLE }, el("h2", {}, TITLE), list(since));

// On a narrow table: as many lines as there is room for, and all of them at a click.
export const drawRecap = (since) =>
  since.length &&
  el(
    "button",
    { class: "recap", "data-focus": TITLE, onclick: () => openDialog(TITLE, () => list(since)) },
    el("strong", {}, `${TITLE} ›`),
    el("span", { class: "lines" }, since.map(({ text }) => el("span", {}, text))),
  );
