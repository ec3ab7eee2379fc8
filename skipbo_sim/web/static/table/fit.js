// Shrinks the cards until the whole table fits the window, as far as they stay readable.

const SMALLEST = 0.72;
const STEP = 0.04;

export class Fit {
  constructor(element) {
    this.element = element;
    this.size = 1;
    this.window = "";
    new ResizeObserver(() => requestAnimationFrame(() => this.shrink())).observe(element);
  }

  // They grow again only when asked, so that they don't change size with every move.
  startOver() {
    this.resize(1);
  }

  resize(size) {
    this.size = size;
    this.element.style.setProperty("--fit", size);
  }

  shrink() {
    const { clientWidth, clientHeight } = document.documentElement;
    if (this.window !== `${clientWidth} ${clientHeight}`) this.startOver();
    this.window = `${clientWidth} ${clientHeight}`;
    const overflows = () => this.element.getBoundingClientRect().bottom + scrollY > clientHeight;
    while (this.size > SMALLEST && overflows()) this.resize(this.size - STEP);
  }
}
