// The server refuses what is typed in the last moment before a pause or a closed step, and a reload can overtake it.
// This keeps it for the tab, and sends it when the same student may write again.

const JUST_NOW_MS = 2000;

const typed = new Map();
let typedAt = 0;
let writer;

const shelf = () => `unsent ${writer} ${location.pathname}`;
const shelve = () => typed.size && sessionStorage.setItem(shelf(), JSON.stringify([...typed]));

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".write-in, .note textarea")) return;
  typed.set(target.id, target.value);
  typedAt = Date.now();
});

function restore() {
  const kept = JSON.parse(sessionStorage.getItem(shelf())) ?? [];
  sessionStorage.removeItem(shelf());
  for (const [id, value] of kept) {
    const field = document.getElementById(id);
    if (!field?.matches(":enabled")) continue;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function follow() {
  const open = document.querySelector("[data-writer]");
  if (!open) return shelve();
  writer = open.dataset.writer;
  // Once it is a partner's turn, or the task is done, the server's draft is the newer one.
  for (const id of typed.keys()) if (!document.getElementById(id)?.matches(":enabled")) typed.delete(id);
  restore();
}

document.addEventListener("page:updated", follow);
document.addEventListener("page:leaving", () => typed.clear());
addEventListener("pagehide", () => Date.now() - typedAt < JUST_NOW_MS && shelve());
follow();
