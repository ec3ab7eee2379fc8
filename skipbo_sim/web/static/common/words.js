export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const percent = (chance, digits = 0) => `${(100 * chance).toFixed(digits)}%`;

// A change in the chance of winning, with its sign.
export function points(change) {
  const size = Math.abs(100 * change).toFixed(1);
  return size === "0.0" ? size : `${change < 0 ? "−" : "+"}${size}`;
}
