// Says what the settings in <form data-estimate> would cost, or what is wrong with them, as they are typed.
const TYPING_MS = 250;

let timer;
let latest;
let typedIn;

async function estimate(form) {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  const asked = (latest = fetch(`${form.dataset.estimate}?${fields}`).catch(() => null));
  const response = await asked;
  const html = response?.ok && (await response.text());
  if (html && asked === latest) Idiomorph.morph(document.getElementById("estimate"), html.trim());
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.estimate) return;
  typedIn = form;
  clearTimeout(timer);
  timer = setTimeout(() => estimate(form), TYPING_MS);
});

// A live update keeps what was typed, but brings the estimate of the untouched form.
document.addEventListener("page:updated", () => typedIn?.isConnected && estimate(typedIn));
