// What is wrong with the layout, in words: what must be in view and isn't, and words that overlap.
() => {
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? ["The page is wider than the window"] : [];
  const top = document.querySelector("dialog[open]") ?? document.querySelector(".room > .table") ?? document.body;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const isEmpty = (box) => box.right - box.left < 1 || box.bottom - box.top < 1;
  const isWithin = (box, frame) => ["left", "right", "top", "bottom"].every((side) => Math.abs(common(box, frame)[side] - box[side]) < 1);
  const clipped = (box, element) => {
    if (element === document.body) return box;
    const clips = getComputedStyle(element).overflowX !== "visible";
    return clipped(clips ? common(box, element.getBoundingClientRect()) : box, element.parentElement);
  };

  const window = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
  const needed = ".near .card, .piles .card, .partner .movable, .message, .bar button, .bar a, .welcome, .tag, dialog > h2, .cross, .foot, .choice";
  for (const element of [...top.querySelectorAll(needed)].filter(isShown)) {
    const box = element.getBoundingClientRect();
    const name = element.ariaLabel ?? element.textContent;
    if (!isWithin(box, clipped(window, element.parentElement))) faults.push(`Out of view: ${name}`);
  }

  const [texts, range, captions] = [document.createTreeWalker(top, NodeFilter.SHOW_TEXT), new Range(), []];
  while (texts.nextNode()) {
    const { parentElement: element, textContent: words } = texts.currentNode;
    if (!isShown(element) || element.closest(".flying")) continue;
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const ink = { left, right, top: top + height / 6, bottom: bottom - height / 6 }; // A line is higher than its letters.
      const box = clipped(element.matches(".tag") ? element.getBoundingClientRect() : ink, element);
      if (isEmpty(box)) continue;
      captions.push({ box, words, whole: element.closest(".card") ?? texts.currentNode });
      const holder = element.closest(".seat, .bar button, .choice, .table");
      if (holder && !isWithin(box, holder.getBoundingClientRect())) faults.push(`Sticks out: ${words}`);
    }
  }
  captions.forEach((one, at) => {
    for (const other of captions.slice(at + 1)) {
      if (one.whole !== other.whole && !isEmpty(common(one.box, other.box))) faults.push(`"${one.words}" overlaps "${other.words}"`);
    }
  });
  return faults;
};
