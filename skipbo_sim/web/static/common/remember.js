// Choices that this browser keeps between visits. It may refuse to, which is no harm.

export function recall(name, usual) {
  try {
    return JSON.parse(localStorage.getItem(`skipbo-sim ${name}`)) ?? usual;
  } catch {
    return usual;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`skipbo-sim ${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}
