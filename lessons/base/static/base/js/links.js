// <a data-async> is followed without a reload. A #fragment takes the focus; <a data-closes> and Escape give it back.
import { applyPage, focus } from "./morph.js";
import { send } from "./requests.js";

let openerId;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-async]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href, hash, id } = link;
  const closes = "closes" in link.dataset;
  send(href, { method: "GET" }, ({ response, text }) => {
    applyPage(text, response.url);
    if (closes) focus(document.getElementById(openerId));
    if (!hash) return;
    openerId = id;
    focus(document.getElementById(hash.slice(1)));
  });
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector("a[data-closes]")?.click());
