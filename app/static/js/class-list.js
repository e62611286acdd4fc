// The preview of a class list follows the choices in place, so they leave no trail in the history.

const list = document.getElementById("list");
let asking;

list.addEventListener("change", async ({ target }) => {
  if (target.form.id !== "layout") return;
  if (target.matches(".kind") && target.value) swapKinds(target);
  list.querySelector("#add")?.setAttribute("disabled", "");
  asking?.abort();
  const { signal } = (asking = new AbortController());
  try {
    const body = new FormData(target.form);
    const reply = await fetch(target.form.action, { method: "POST", body, signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const focused = document.activeElement.id;
    list.replaceChildren(...page.getElementById("list").children);
    document.getElementById(focused)?.focus({ preventScroll: true });
  } catch {
    if (!signal.aborted) target.form.submit(); // so that the browser shows what went wrong
  }
});

// The codes are shown once, and a second click would replace them with "Nobody was added".
list.addEventListener("submit", ({ submitter }) => submitter?.setAttribute("disabled", ""));

/** The column that had this kind gets the one that is now free. */
function swapKinds(chosen) {
  for (const other of chosen.closest("fieldset").querySelectorAll(".kind")) {
    if (other !== chosen && other.value === chosen.value) other.value = chosen.dataset.kind;
  }
  for (const one of chosen.form.querySelectorAll(".kind")) one.dataset.kind = one.value;
}
