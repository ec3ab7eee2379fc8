// The first screen: a new game, the games so far, and the other things to do.

import { get, remove, upload } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { stepper } from "../common/inputs.js";
import { counted } from "../common/words.js";
import { setupForm } from "./setup.js";

function keptGame(kept, gameNamed) {
  const title = gameNamed(kept.game)?.title ?? "A damaged game";
  const when = new Date(1000 * kept.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = kept.game ? [counted(kept.players, "player"), counted(kept.moves, "move"), when] : [when];
  const [screen, verb] = kept.has_ended ? ["review", "Review"] : ["game", "Go on"];
  const discard = async () => {
    if (!(await confirmed("Delete this game?", `${title}: ${facts.join(", ")}.`, "Delete"))) return;
    await remove(`games/${kept.key}`).then(() => row.remove(), (error) => row.append(el("p", { class: "problem" }, error.message)));
  };
  const row = el(
    "li",
    {},
    el("div", {}, el("strong", {}, title), el("small", {}, facts.join(" · "))),
    el("a", { class: kept.has_ended ? "button" : "button primary", href: `#/${screen}/${kept.key}` }, verb),
    el("button", { class: "plain", "aria-label": `Delete ${title} of ${when}`, title: "Delete", onclick: discard }, "×"),
  );
  return row;
}

function fileOpener() {
  const problem = el("p", { class: "problem", role: "alert" });
  const open = async () => {
    try {
      const { key, has_ended: hasEnded } = await upload("uploads", input.files[0].slice(0, 2 ** 22));
      location.hash = `#/${hasEnded ? "review" : "game"}/${key}`;
    } catch (error) {
      problem.textContent = error.message;
    }
    input.value = "";
  };
  const input = el("input", { type: "file", accept: ".json", hidden: true, onchange: open });
  return [input, el("button", { onclick: () => input.click() }, "Open a saved game"), problem];
}

function watcher({ name, game, games, bots }, gameNamed) {
  let number = 0;
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `#/watch/run-${number ?? 0}`;
  };
  return el(
    "form",
    { class: "panel", onsubmit },
    el("h2", {}, `Watch the run ${name}`),
    el("p", {}, `${counted(games, "game")} of ${gameNamed(game).title}, played by ${bots.join(", ")}.`),
    el(
      "div",
      { class: "fields" },
      stepper("Game, counted from 0", number, { high: games - 1 }, (value) => (number = value)),
      el("button", { class: "primary" }, "Watch"),
    ),
  );
}

export async function homeScreen({ offer, gameNamed, show }) {
  const kept = await get("games");
  document.title = "skipbo-sim";
  const yourGames = el(
    "section",
    { class: "panel" },
    el("h2", {}, "Your games"),
    kept.length
      ? el("ul", { class: "kept" }, kept.map((one) => keptGame(one, gameNamed)))
      : el("p", { class: "faint" }, "Each game is kept here, to go on with or to review."),
    fileOpener(),
  );
  const realTable = el(
    "section",
    { class: "panel" },
    el("h2", {}, "Playing with real cards?"),
    el("p", { class: "faint" }, "Set up the table that is in front of you, and ask for the best move."),
    el("a", { class: "button", href: `#/position/${offer.first}` }, "Set up a position"),
  );
  show(
    el(
      "main",
      { class: "home" },
      el("header", {}, el("h1", {}, "skipbo-sim"), el("p", {}, "Play against the bots, get hints, and learn from your mistakes.")),
      el("div", {}, offer.watched && watcher(offer.watched, gameNamed), setupForm(offer)),
      el("div", {}, yourGames, realTable),
    ),
  );
}
