export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const percent = (chance, digits = 0) => `${(100 * chance).toFixed(digits)}%`;
