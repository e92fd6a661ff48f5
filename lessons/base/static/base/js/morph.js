// Puts HTML from the server into the page, keeping the focus, open folds and whatever is being typed.
import { toast } from "./toasts.js";

const edited = new WeakSet();

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const field of group) if (field.form === target.form) edited.add(field);
});

const valueOf = (field) => `${field.checked} ${field.value}`;

// Call before sending a form, and the result once the server has it: fields not edited since follow the server again.
export function rememberFields(form) {
  const sent = [...form.elements].map((field) => [field, valueOf(field)]);
  return () => sent.forEach(([field, value]) => valueOf(field) === value && edited.delete(field));
}

const assetsOf = (root) => [...root.querySelectorAll("link[rel=stylesheet], script[src]")].map((tag) => tag.outerHTML);
const actionOf = (field) => field.form?.getAttribute("action");

function mayMorph(old, fresh, samePlace) {
  if (edited.has(old)) {
    if (samePlace && old.name === fresh.name && actionOf(old) === actionOf(fresh)) return false;
    edited.delete(old);
  }
  // A slow answer must not turn a phone back.
  return !(samePlace && old.id === fresh.id && Number(fresh.dataset?.revision) < Number(old.dataset?.revision));
}

function morph(old, fresh, samePlace) {
  const focusTrail = [];
  for (let element = document.activeElement; element; element = element.parentElement) focusTrail.push(element);
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (oldNode, freshNode) => mayMorph(oldNode, freshNode, samePlace),
      beforeAttributeUpdated: (name) => !samePlace || !["open", "aria-busy"].includes(name),
    },
  });
  if (focusTrail[0] !== document.body && (document.activeElement === document.body || document.activeElement.disabled)) {
    const nearest = focusTrail.find((element) => element.isConnected && element.id && !element.disabled);
    focus(nearest?.querySelector("[data-focus]") ?? nearest, { preventScroll: true });
  }
}

export function focus(element, options) {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus(options);
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Each top-level element replaces the one with its id, if that is on this page.
export function applyFragments(html) {
  for (const fresh of [...parse(html).body.children]) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, fresh, true);
  }
  document.dispatchEvent(new Event("page:updated"));
}

const addressOf = (root) => root.getElementById("main")?.dataset.address;

export function applyPage(html, url = location.href) {
  const next = parse(html);
  // Where one URL shows screen after screen, the one that is left goes into the history under its own address.
  const left = addressOf(document);
  if (left && left !== addressOf(next)) history.replaceState(null, "", left + location.search);
  const [old, fresh] = [document, next].map((root) => root.getElementById("page"));
  const target = new URL(url);
  const moved = target.pathname !== location.pathname;
  const [loaded, needed] = [document, next].map(assetsOf);
  const fits = needed.every((asset) => loaded.includes(asset)) && (!moved || needed.length === loaded.length);
  if (!fresh || !fits) return location.assign(url);

  if (moved) document.dispatchEvent(new Event("page:leaving"));
  fresh.querySelectorAll(".messages p").forEach((message) => toast(message.textContent));
  fresh.querySelector(".messages")?.remove();
  history[moved ? "pushState" : "replaceState"](null, "", target.pathname + target.search);
  document.title = next.title;
  morph(old, fresh, !moved && old.dataset.channels === fresh.dataset.channels);
  if (moved) {
    scrollTo(0, 0);
    focus(document.querySelector("h1"), { preventScroll: true });
  }
  document.dispatchEvent(new Event("page:updated"));
}

let shownPath = location.pathname;
document.addEventListener("page:updated", () => (shownPath = location.pathname));
addEventListener("popstate", () => location.pathname !== shownPath && location.reload());
