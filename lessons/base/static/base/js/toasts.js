// Short messages that outlive a page update, and that screen readers announce.
const TOAST_MS = 7000;
const area = document.getElementById("toasts");
const offline = Object.assign(document.createElement("p"), { className: "offline" });

export const texts = area.dataset;

export function toast(text) {
  for (const earlier of area.children) if (earlier.textContent === text) earlier.remove();
  const note = Object.assign(document.createElement("p"), { textContent: text });
  area.append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

export function showConnection(problem) {
  if (!problem) return offline.remove();
  if (offline.isConnected && offline.textContent === problem) return;
  offline.textContent = problem;
  area.prepend(offline);
}
