// Every page works through plain links and forms; these modules spare it the reloads.
// docs/architecture.md lists the data- attributes that turn them on.
import "./forms.js";
import "./links.js";
import "./live.js";

// The second half of a double tap would land on whatever the first has put there: Resume, or the next card.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("a, button")?.closest("[data-once]")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
