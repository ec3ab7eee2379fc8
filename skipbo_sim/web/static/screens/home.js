// The first screen: a new game, the games so far, and the other things to do.

import { get, remove, upload } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { stepper } from "../common/inputs.js";
import { counted } from "../common/words.js";
import { progressPanel } from "./progress.js";
import { setupForm } from "./setup.js";

const FIRST_ENDED = 5; // More are listed on request,
const MORE_ENDED = 20; // so many at a time.

function keptGame(kept, gameNamed, deleted) {
  const title = gameNamed(kept.game)?.title ?? "A damaged game";
  const when = new Date(1000 * kept.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = kept.game ? [counted(kept.players, "player"), counted(kept.moves, "move"), when] : [when];
  const [screen, verb] = kept.has_ended ? ["review", "Review"] : ["game", "Go on"];
  const discard = async () => {
    if (!(await confirmed("Delete this game?", `${title}: ${facts.join(", ")}.`, "Delete"))) return;
    try {
      await remove(`games/${kept.key}`);
      row.closest("section").focus();
      row.remove();
      deleted();
    } catch (error) {
      row.append(el("p", { class: "problem" }, error.message));
    }
  };
  const result = el("span", { class: "result" }, kept.has_ended ? "…" : "In progress");
  const row = el(
    "li",
    {},
    el("div", {}, el("strong", {}, title), result, el("small", {}, facts.join(" · "))),
    el("a", { class: kept.has_ended ? "button" : "button primary", href: `#/${screen}/${kept.key}` }, verb),
    el("button", { class: "plain", "aria-label": `Delete ${title} of ${when}`, title: "Delete", onclick: discard }, "×"),
  );
  const tellResult = async () => {
    const { words, has_won: hasWon } = await get(`games/${kept.key}/result`, { quietly: true }).catch(() => ({ words: "It can't be opened here. Review says why." }));
    result.textContent = words;
    result.classList.toggle("won", hasWon === true);
  };
  return { row, tellResult };
}

// A result takes playing the game through, so the list comes first and the results follow.
function keptGames(kept, draw, signal) {
  const list = el("ul", { class: "kept" }, kept.filter((one) => !one.has_ended).map((one) => draw(one).row));
  const unlisted = kept.filter((one) => one.has_ended);
  const listMore = async (count) => {
    const drawn = unlisted.splice(0, count).map(draw);
    list.append(...drawn.map(({ row }) => row));
    if (more === document.activeElement) drawn[0].row.querySelector("a").focus();
    more.hidden = !unlisted.length;
    for (const { tellResult } of drawn) if (!signal.aborted) await tellResult();
  };
  const more = el("button", { class: "link", onclick: () => listMore(MORE_ENDED) }, "Show older games");
  listMore(FIRST_ENDED);
  return [list, more];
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

export async function homeScreen({ offer, gameNamed, show, signal }) {
  const kept = await get("games");
  document.title = "skipbo-sim";
  const progress = progressPanel(signal);
  const yourGames = el(
    "section",
    { class: "panel", tabindex: -1 },
    el("h2", {}, "Your games"),
    kept.length
      ? keptGames(kept, (one) => keptGame(one, gameNamed, progress.update), signal)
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
      el("div", {}, yourGames, progress.element, realTable),
    ),
  );
  progress.update();
}
