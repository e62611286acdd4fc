// Shows the time left in a test. The server keeps the real clock, and is asked now and then.

import { say } from "./server.js";

const ASK_EVERY_MS = 15_000;
const WARN_AT_SECONDS = 300;
const COLLECT_AT_SECONDS = 5;
const clock = document.querySelector(".clock");
const handIn = document.querySelector(".hand-in form");
let endsAt = Date.now() + clock.dataset.seconds * 1000;

/** Sends the drafts that are waiting for a pause in typing. */
function collect() {
  const waiting = [];
  dispatchEvent(new CustomEvent("kreide:collect", { detail: waiting }));
  return Promise.all(waiting);
}

async function ask() {
  try {
    const reply = await fetch(clock.dataset.url, { headers: { Accept: "application/json" } });
    if (!reply.ok) return;
    const { seconds_left } = await reply.json();
    endsAt = Date.now() + seconds_left * 1000;
    if (seconds_left === 0) location.reload();
  } catch {
    // The count goes on without the server.
  }
}

function tick() {
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  const hours = left >= 3600 ? [Math.floor(left / 3600)] : [];
  const rest = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
  clock.querySelector("b").textContent = [...hours, ...rest].join(":");
  const short = left < WARN_AT_SECONDS;
  if (short && !clock.matches(".bad")) say(clock.dataset.warning);
  clock.classList.toggle("bad", short);
  if (left === 0) ask();
  else if (left <= COLLECT_AT_SECONDS) collect();
}

handIn.addEventListener("submit", async (event) => {
  event.preventDefault();
  await collect();
  handIn.submit();
});
tick();
setInterval(tick, 1000);
setInterval(ask, ASK_EVERY_MS);
