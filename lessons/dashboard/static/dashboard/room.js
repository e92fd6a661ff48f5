// What a teacher's page does by itself: send [data-submit-every] forms while it is in view, and unfold a report for printing.
const sentAt = new Map();

setInterval(() => {
  if (document.hidden) return;
  for (const form of document.querySelectorAll("form[data-submit-every]")) {
    if (Date.now() - (sentAt.get(form.id) ?? 0) < form.dataset.submitEvery) continue;
    sentAt.set(form.id, Date.now());
    form.requestSubmit();
  }
}, 500);

document.addEventListener("change", ({ target }) => target.matches("[data-submit-on-change]") && target.form.requestSubmit());
addEventListener("beforeprint", () => document.querySelectorAll(".report .in-force").forEach((fold) => (fold.open = true)));
