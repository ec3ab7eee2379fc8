// The person's level, game by game. The program rates the games while the first screen is in use.

import { get } from "../common/api.js";
import { el, refill, svg } from "../common/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [330, 130, 52, 10, 10, 22];
const PATIENCE = 500; // Milliseconds between two questions.

function drawLevels({ title, games }, topLevel) {
  const x = (at) => LEFT + 8 + (WIDTH - LEFT - RIGHT - 16) * (games.length > 1 ? at / (games.length - 1) : 0.5);
  const y = (level) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (level - 1)) / (topLevel - 1);
  const course = (name) => games.flatMap((game, at) => (game[name] === null ? [] : [`${x(at).toFixed(1)},${y(game[name]).toFixed(1)}`]));
  const grid = [1, 4, 7, topLevel].map((level) => [
    svg("line", { class: "grid", x1: LEFT, x2: WIDTH - RIGHT, y1: y(level), y2: y(level) }),
    svg("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, `Level ${level}`),
  ]);
  const levels = games.flatMap(({ level }) => (level === null ? [] : [Math.round(level)]));
  const name = (at, anchor) => svg("text", { x: x(at), y: HEIGHT - 5, "text-anchor": anchor }, `Game ${games[at].number}`);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Your levels in the last games of ${title}: ${levels.slice(-10).join(", ")}` },
    grid,
    svg("polygon", { class: "under", points: [...course("recent_high"), ...course("recent_low").reverse()].join(" ") }),
    svg("polyline", { class: "course", points: course("recent").join(" ") }),
    games.map(({ level }, at) => level !== null && svg("circle", { class: "one-game", cx: x(at), cy: y(level), r: games.length > 50 ? 1.5 : 3 })),
    games.length > 1 ? [name(0, "start"), name(games.length - 1, "end")] : name(0, "middle"),
  );
}

function drawRating({ kinds, top_level: topLevel, remark }) {
  const isDrawn = ({ games }) => games.some(({ recent }) => recent !== null);
  const kind = (one) => el("div", { class: "level" }, el("h3", {}, one.title), el("p", {}, one.words), isDrawn(one) && drawLevels(one, topLevel));
  const legend = "A dot is one game. The line is your last ten together, and your true level is likely within the band.";
  return [kinds.map(kind), kinds.some((one) => isDrawn(one) && one.games.length > 1) && el("p", { class: "faint" }, legend), remark && el("p", { class: "faint" }, remark)];
}

export function progressPanel(signal) {
  const content = el("div", { class: "levels" }, el("p", { class: "faint" }, "Rating your games…"));
  let timer = 0;
  const update = async () => {
    clearTimeout(timer);
    try {
      const rating = await get("progress", { quietly: true });
      if (rating) refill(content, drawRating(rating));
      else if (!signal.aborted) timer = setTimeout(update, PATIENCE);
    } catch (error) {
      refill(content, el("p", { class: "problem" }, error.message));
    }
  };
  return { element: el("section", { class: "panel progress" }, el("h2", {}, "How am I doing?"), content), update };
}
