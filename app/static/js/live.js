// Keeps the board of the live view and of the projector up to date.

const PAUSE_MS = 700;
const board = document.getElementById("board");
const hold = document.getElementById("pause");
const offline = document.getElementById("offline");
const held = () => hold.getAttribute("aria-pressed") === "true";

/** Changes only what differs, so that focus, scrolling, selection and opened lists survive. */
function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data = fresh.data);
  for (const name of node.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);

  const identity = (child) => `${child.nodeName} ${child.id || (child.href ?? "")}`;
  const spare = new Map([...node.childNodes].map((child) => [identity(child), []]));
  for (const child of node.childNodes) spare.get(identity(child)).push(child);
  const children = [...fresh.childNodes].map((wanted) => {
    const child = spare.get(identity(wanted))?.shift();
    if (child) patch(child, wanted);
    return child ?? wanted;
  });
  for (const gone of [...spare.values()].flat()) gone.remove();
  let next = node.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}

async function refresh() {
  const url = new URL(location);
  url.searchParams.set("seen", board.dataset.pulse);
  const response = await fetch(url, { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(20_000) });
  // Signed out, or the class or task is gone: the page itself will say which.
  if ([401, 403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 204) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (held()) return;
  const focused = document.activeElement;
  patch(board, fresh.getElementById("board"));
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

hold.hidden = false;
hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !held()));
hold.form.addEventListener("change", () => hold.form.submit());

for (;;) {
  await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  if (document.hidden || held()) continue;
  const trouble = await refresh().then(() => "", () => offline.dataset.message);
  if (offline.textContent !== trouble) offline.textContent = trouble;
}
