// A card on its way from one spot to another, so that the eye can follow a move.

import { drawCard } from "./cards.js";

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Calls `redraw`, which shows the table after the move.
export function fly(table, { seat, gesture }, milliseconds, redraw) {
  const start = table.ends(seat, gesture).from?.getBoundingClientRect();
  redraw();
  const { to } = table.ends(seat, gesture);
  if (!start || !to) return;
  const landed = to.parentElement.querySelector(`.row .card[data-code="${gesture.card.code}"]`) ?? to;
  landed.classList.add("latest");
  if (isCalm() || !milliseconds) return;
  const [end, frame] = [landed.getBoundingClientRect(), table.element.getBoundingClientRect()];
  const card = drawCard(gesture.card);
  card.classList.add("flying");
  card.setAttribute("aria-hidden", "true");
  card.style.setProperty("--card", `${end.width}px`);
  table.element.append(card);
  const at = (box) => ({
    transform: `translate(${box.left - frame.left}px, ${box.top - frame.top}px) scale(${box.width / end.width})`,
  });
  landed.animate({ opacity: [0.15, 0.15] }, milliseconds);
  card.animate([at(start), at(end)], { duration: milliseconds, easing: "ease-in-out" }).onfinish = () => card.remove();
}
