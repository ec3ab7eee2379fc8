// Shrinks the cards until the whole table fits its height. Where they would become unreadable, the
// other seats, the help and the groups scroll instead, so that the hand and the message stay in view.

const SMALLEST = 0.7;
const STEP = 0.05;

export class Fit {
  constructor(element) {
    this.element = element;
    this.size = 1;
    new ResizeObserver(() => requestAnimationFrame(() => this.startOver())).observe(element);
  }

  // Cards grow again only when asked, so that they don't change size with every move.
  startOver() {
    this.resize(1);
    this.shrink();
  }

  resize(size) {
    this.size = size;
    this.element.style.setProperty("--fit", size);
  }

  overflows() {
    const { bottom } = this.element.querySelector(".bar").getBoundingClientRect();
    const padding = parseFloat(getComputedStyle(this.element).paddingBottom);
    return bottom + padding > this.element.getBoundingClientRect().bottom + 1;
  }

  shrink() {
    const parts = [...this.element.querySelectorAll(".far, .welcome, .groups, .near")];
    const scrolled = parts.map((part) => part.scrollTop);
    this.element.classList.remove("cramped");
    while (this.overflows() && this.size > SMALLEST + STEP / 2) this.resize(this.size - STEP);
    const isCramped = this.element.classList.toggle("cramped", this.overflows());
    parts.forEach((part, at) => {
      part.scrollTop = scrolled[at];
      if (isCramped) part.tabIndex = 0; // So that the keyboard can scroll it.
      else part.removeAttribute("tabindex");
    });
    this.element.dispatchEvent(new Event("fitted"));
  }
}
