document.addEventListener("click", ({ target }) => target.closest("#print-slips") && print());
