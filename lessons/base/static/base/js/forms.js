// <form data-async> is sent without a reload; <form data-autosave> also sends itself as it is typed in.
import { applyFragments, applyPage, rememberFields } from "./morph.js";
import { refresh, refreshFor, send } from "./requests.js";
import { texts, toast } from "./toasts.js";

const AUTOSAVE_MS = 600;

// crypto.randomUUID exists only on secure pages, and a classroom's LAN is not one.
const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function post(form, submitter, keepalive = false) {
  const fields = new FormData(form, submitter);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const settleFields = rememberFields(form);
  form.querySelectorAll("input[name=key]").forEach((key) => (key.value = newKey()));

  return send(action, { method: "POST", body, keepalive }, ({ response, text, detail }) => {
    form.ariaBusy = null;
    if (detail || response.status >= 500) {
      toast(detail || texts.failed);
      // What was typed stays for another try, but a phone's controls must show its real rule.
      if (form.dataset.topic) settleFields();
      return refresh();
    }
    settleFields();
    if (/^\s*<!doctype/i.test(text)) return applyPage(text, response.redirected ? response.url : undefined);
    applyFragments(text);
    if (form.dataset.topic) refreshFor(form.dataset.topic);
  });
}

const unsaved = new Map();

function saveNow(form, keepalive) {
  clearTimeout(unsaved.get(form));
  if (unsaved.delete(form)) post(form, null, keepalive);
}

const saveAll = (keepalive) => [...unsaved.keys()].forEach((form) => saveNow(form, keepalive));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("async" in form.dataset) || event.defaultPrevented) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  saveAll();
  form.ariaBusy = "true";
  post(form, event.submitter);
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form || !("autosave" in form.dataset)) return;
  // Not postponed by further typing, so at most this much is ever unsaved.
  if (!unsaved.has(form)) unsaved.set(form, setTimeout(() => saveNow(form), AUTOSAVE_MS));
});

document.addEventListener("focusout", ({ target }) => target.form && saveNow(target.form, true));
document.addEventListener("page:leaving", () => saveAll());
addEventListener("pagehide", () => saveAll(true));
