document.addEventListener("click", ({ target }) => target.closest("#print") && print());
