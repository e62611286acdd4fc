document.querySelector("#print")?.addEventListener("click", () => print());

document.querySelector("#everyone")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=learner]")) box.checked = target.checked;
});
