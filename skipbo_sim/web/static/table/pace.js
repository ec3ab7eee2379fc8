// How fast the bots' moves are shown.

import { select } from "../common/inputs.js";
import { recall, remember } from "../common/remember.js";

// Milliseconds between two moves. Infinity waits for a click.
const PAUSES = { "Move by move": Infinity, Slow: 1800, Normal: 900, Fast: 350, Instant: 0 };
const LONGEST_FLIGHT = 450;

let pace = recall("pace", "Normal");

export const pause = () => PAUSES[pace] ?? PAUSES.Normal;

export const flightTime = () => Math.min(LONGEST_FLIGHT, 0.6 * pause());

export const paceInput = (changed) =>
  select("Bots' pace", Object.keys(PAUSES).map((name) => [name, name]), pace, (chosen) => {
    pace = chosen;
    remember("pace", pace);
    changed();
  });
