// Every page works through plain links and forms; these modules spare it the reloads.
// docs/architecture.md lists the data- attributes that turn them on.
import "./forms.js";
import "./links.js";
import "./live.js";

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
