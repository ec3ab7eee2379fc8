// Asking the program. While an answer is slow, the page says why.

const PATIENCE = 600; // Milliseconds.
const COMPILING =
  "Compiling the rules and bots. This can take a minute or two, but only the first time.";

let slow = 0;

async function explainWait(request) {
  const banner = document.getElementById("waiting");
  slow += 1;
  if (banner.hidden) banner.textContent = "Working…";
  banner.hidden = false;
  while (!request.isAnswered) {
    const status = await fetch("api/status").then((answer) => answer.json()).catch(() => ({}));
    if (status.is_compiling) banner.textContent = COMPILING;
    await Promise.race([request.answer, new Promise((done) => setTimeout(done, PATIENCE))]);
  }
  slow -= 1;
  banner.hidden = !slow;
}

async function ask(path, options, quietly = false) {
  const request = { answer: fetch(`api/${path}`, options).catch(() => null), isAnswered: false };
  const timer = quietly ? 0 : setTimeout(explainWait, PATIENCE, request);
  const answer = await request.answer;
  request.isAnswered = true;
  clearTimeout(timer);
  if (!answer) throw new Error("The program doesn't answer. Start skipbo-sim play again: your games are kept.");
  if (answer.ok) return answer.json();
  const { error } = await answer.json().catch(() => ({ error: "The program failed. Its terminal says why." }));
  throw Object.assign(new Error(error), { isStale: answer.status === 409 });
}

// What is fetched `quietly` holds nothing up, so its wait needs no explaining.
export const get = (path, { quietly = false } = {}) => ask(path, {}, quietly);

export const remove = (path) => ask(path, { method: "DELETE" });

export const upload = (path, body) =>
  ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });

export const post = (path, data) => upload(path, JSON.stringify(data));
