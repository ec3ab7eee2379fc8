// Finding room for a tag among the table's words and cards.

const GRID = 5; // Pixels between the places that are tried.
const MARGIN = 2;
// A pixel that is covered counts as so many pixels of distance.
const [ON_WORDS, ON_CARDS] = [20, 0.03];

function boxesOfWords(element) {
  const [texts, range, boxes] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range(), []];
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    if (texts.currentNode.parentElement.checkVisibility({ visibilityProperty: true })) boxes.push(...range.getClientRects());
  }
  return boxes;
}

// The centre for something of that size: in `table`, on no word, and near one of the points.
// All are in the window's coordinates.
export function freePlace(table, { width, height }, points) {
  const [across, down] = [width / 2 + MARGIN, height / 2 + MARGIN];
  const covered = (boxes, x, y) =>
    boxes.reduce((sum, { left, right, top, bottom }) => {
      const wide = Math.min(right, x + across) - Math.max(left, x - across);
      const high = Math.min(bottom, y + down) - Math.max(top, y - down);
      return wide > 0 && high > 0 ? sum + wide * high : sum;
    }, 0);
  const words = [...boxesOfWords(table), ...[...table.querySelectorAll(".tag.placed, .bar")].map((one) => one.getBoundingClientRect())];
  const cards = [...table.querySelectorAll(".card")].map((card) => card.getBoundingClientRect());
  const frame = table.getBoundingClientRect();
  const places = [];
  for (let x = frame.left + across; x <= frame.right - across; x += GRID) {
    for (let y = frame.top + down; y <= frame.bottom - down; y += GRID) {
      places.push({ x, y, distance: Math.min(...points.map((point, rank) => rank + Math.hypot(point.x - x, point.y - y))) });
    }
  }
  let [best, least] = [points[0], Infinity];
  for (const { x, y, distance } of places.sort((one, other) => one.distance - other.distance)) {
    if (distance >= least) break;
    const cost = distance + ON_WORDS * covered(words, x, y) + ON_CARDS * covered(cards, x, y);
    if (cost < least) [best, least] = [{ x, y }, cost];
  }
  return best;
}
