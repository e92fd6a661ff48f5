// A card slides from the table onto the mat. The server decides where it lies.

const laidCards = () => new Map([...document.querySelectorAll("[id^=on-mat-]")].map((card) => [card.value, card]));

let before = laidCards();
let path = location.pathname;

function slide(card, from) {
  const [start, end] = [from, card].map((element) => element.getBoundingClientRect());
  const away = `translate(${start.left - end.left}px, ${start.top - end.top}px) scale(${start.width / end.width})`;
  card.animate({ transform: [away, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [5, 5] }, { duration: 320, easing: "ease-out" });
}

document.addEventListener("page:updated", () => {
  const now = laidCards();
  if (path === location.pathname && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    for (const [letter, card] of now) if (!before.has(letter)) slide(card, document.getElementById(`in-tray-${letter}`));
  }
  [before, path] = [now, location.pathname];
});
