// Shows the screen that the address names, as in #/game/KEY or #/watch/KEY?seat=2&move=40.

import { get } from "./common/api.js";
import { closeDialog } from "./common/dialog.js";
import { el } from "./common/dom.js";
import { topBar } from "./common/top-bar.js";
import { editorScreen } from "./screens/editor.js";
import { homeScreen } from "./screens/home.js";
import { playScreen } from "./screens/play.js";
import { replayScreen } from "./screens/replay.js";
import { retryScreen } from "./screens/retry.js";

const SCREENS = {
  game: playScreen,
  review: (screen) => replayScreen(screen, { reviewed: true }),
  watch: (screen) => replayScreen(screen, { reviewed: false }),
  retry: retryScreen,
  position: editorScreen,
};

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  const element = document.getElementById("screen");
  element.inert = true;
  const { signal } = leaving;
  const [path, search] = location.hash.split("?");
  const [, name, key] = path.split("/");
  const query = new URLSearchParams(search);
  const show = (...parts) => {
    if (signal.aborted) return;
    element.replaceChildren(...parts);
    element.inert = false;
    scrollTo(0, 0);
  };
  try {
    const offer = await get("offer");
    const gameNamed = (wanted) => offer.games.find((game) => game.name === wanted);
    const screen = Object.hasOwn(SCREENS, name) ? SCREENS[name] : homeScreen;
    await screen({ key: encodeURIComponent(key ?? ""), query, offer, gameNamed, show, signal });
  } catch (error) {
    const message = el("p", { class: "problem", role: "alert" }, error.message);
    const again = el("button", { onclick: route }, "Try again");
    show(topBar("Something went wrong"), el("main", { class: "sheet" }, message, el("p", {}, again)));
  }
}

addEventListener("hashchange", route);
route();
