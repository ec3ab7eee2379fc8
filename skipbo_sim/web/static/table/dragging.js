// Dragging a card. It comes to the same as picking the card, and then its place.

const LEAST_DISTANCE = 8; // Pixels. Anything shorter is a click.

export function allowDragging(element, { pickUp, putDown }) {
  element.addEventListener("pointerdown", (down) => {
    const card = down.target.closest(".pickable");
    if (!card || down.button || !down.isPrimary) return;
    const ending = new AbortController();
    const on = (kind, handle) => addEventListener(kind, handle, { signal: ending.signal });
    const end = () => {
      ending.abort();
      card.classList.remove("dragged");
      card.style.removeProperty("translate");
    };
    on("pointermove", ({ pageX, pageY }) => {
      const [x, y] = [pageX - down.pageX, pageY - down.pageY];
      if (!card.classList.contains("dragged")) {
        if (Math.hypot(x, y) < LEAST_DISTANCE) return;
        card.classList.add("dragged");
        pickUp(card);
      }
      card.style.setProperty("translate", `${x}px ${y}px`);
    });
    on("pointercancel", end);
    on("pointerup", ({ clientX, clientY }) => {
      const wasDragged = card.classList.contains("dragged");
      end();
      if (!wasDragged) return;
      // A browser may send a click as well, which would put the card back.
      const swallow = (click) => click.stopPropagation();
      addEventListener("click", swallow, true);
      setTimeout(() => removeEventListener("click", swallow, true));
      putDown(document.elementFromPoint(clientX, clientY)?.closest(".spot"));
    });
  });
}
