// /lesson/ keeps its address while its step changes, so this does what loading a new page would.

// A tap meant for the screen before must not land on this one's buttons.
const SETTLE_MS = 500;

const frame = () => ({ ...document.getElementById("main").dataset });
let shown = frame();
let asked = false;

function holdMoves() {
  const moves = document.querySelectorAll("#moves .button");
  moves.forEach((move) => (move.ariaDisabled = "true"));
  setTimeout(() => moves.forEach((move) => (move.ariaDisabled = null)), SETTLE_MS);
}

document.addEventListener("page:updated", () => {
  const [before, now, byOwnTap] = [shown, frame(), asked];
  [shown, asked] = [now, false];
  if (!now.step) return;
  const leftBehind = now.step === before.place && now.place !== now.step && location.pathname !== now.home;
  if (leftBehind) return location.assign(now.home);
  if (now.step === before.step && now.part === before.part) return;
  if (location.search) history.replaceState(null, "", location.pathname);
  if (!byOwnTap) holdMoves();
  scrollTo(0, 0);
  document.querySelector("h1")?.focus({ preventScroll: true });
});

document.addEventListener("click", (event) => {
  const outline = document.querySelector(".outline[open]");
  if (outline && !event.target.closest(".outline summary")) outline.open = false;
  const control = event.target.closest("#moves [data-once], .options [data-once], .outline li > *");
  if (!control) return;
  if (control.ariaDisabled) {
    event.preventDefault();
    event.stopPropagation();
  } else asked = true;
}, true);

document.addEventListener("keydown", ({ key }) => {
  const outline = document.querySelector(".outline[open]");
  if (key !== "Escape" || !outline) return;
  outline.open = false;
  outline.firstElementChild.focus();
});
