// One task: its answer, its draft, and handing it in.

import { bytesToHex, randomBytes } from "../vendor/cipher.js";
import { Draft } from "./draft.js";
import { type } from "./editor.js";
import { pause, send, unreachable } from "./server.js";

class Task extends HTMLElement {
  connectedCallback() {
    this.form = this.querySelector("form");
    this.picks = [...this.form.querySelectorAll("[name=pick]")];
    this.field = this.form.querySelector("[name=answer]");
    this.fileInput = this.form.querySelector("[type=file]");

    const saved = this.querySelector(".saved");
    const draft = new Draft(this.dataset.draftUrl, (state) => (saved.textContent = saved.dataset[state] ?? ""));
    const recovered = draft.recover(Number(this.dataset.written));
    // Unless they have begun to type while the scripts were loading.
    const touched = this.field?.value !== this.field?.defaultValue || this.picks.some((pick) => pick.checked);
    if (!touched && (recovered ?? this.dataset.answer) !== undefined) this.answer = recovered ?? this.dataset.answer;
    if (touched || recovered !== undefined) draft.write(this.answer);

    this.form.addEventListener("input", ({ target }) => {
      if (target.name === "pick") this.offerLine(target);
      if (target.name === "pick" || target === this.field) draft.write(this.answer);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.fileInput?.addEventListener("change", () => this.open(this.fileInput.files[0]));
    this.addEventListener("click", ({ target }) => this.press(target.closest("button")));
    this.addEventListener("htmx:afterSwap", ({ target }) => this.show(target));
  }

  /** An answer is text: what was picked, what was typed, or both with a colon between them. */
  get answer() {
    const picked = this.picks.filter((pick) => pick.checked).map((pick) => pick.value);
    return [...(this.picks.length ? [picked.join(",")] : []), ...(this.field ? [this.field.value] : [])].join(": ");
  }

  set answer(text) {
    const [, picked, typed] = this.picks.length ? text.match(/^([^:]*):? ?(.*)$/s) : [, "", text];
    for (const pick of this.picks) pick.checked = picked.split(",").includes(pick.value);
    if (this.field) type(this.field, typed);
    else this.picks[0].dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Picking a line copies it for repair, but never over a repair that has been begun. */
  offerLine({ dataset: { text } }) {
    if (!text) return;
    const untouched = ["", ...this.picks.map((pick) => pick.dataset.text)];
    if (untouched.includes(this.field.value)) this.field.value = text;
  }

  async submit() {
    const button = this.querySelector(".submit");
    if (button.ariaDisabled === "true") return;
    // The server counts a key once, so neither a retry nor a second click costs a try.
    if (this.sent?.answer !== this.answer) this.sent = { answer: this.answer, key: bytesToHex(randomBytes(16)) };
    button.ariaDisabled = true;
    let reply;
    for (let tries = 0; unreachable((reply = await send("POST", this.dataset.url, this.sent)).status); tries++) {
      await pause(tries);
    }
    button.ariaDisabled = null;
    if (reply.status !== 200) return;
    for (const stale of this.querySelectorAll(".printed, .drawer")) stale.replaceChildren();
    htmx.swap(this.querySelector(".judged"), reply.body, { swapStyle: "innerHTML" });
  }

  show(part) {
    if (!part.matches(".feedback")) return;
    this.querySelector("kreide-editor")?.markError(part);
    if (this.contains(document.activeElement)) part.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  press(button) {
    if (button?.matches(".open-file")) this.fileInput.click();
    if (button?.matches(".close")) {
      this.querySelector(".drawer").replaceChildren();
      this.querySelector(".help button")?.focus();
    }
    if (button?.matches("[data-restore]")) {
      this.answer = button.dataset.restore;
      this.focusAnswer();
    }
  }

  async open(file) {
    const { status, body } = await send("POST", this.fileInput.dataset.url, { file });
    this.fileInput.value = "";
    if (status !== 200) return;
    this.answer = JSON.parse(body).text;
    this.focusAnswer();
  }

  focusAnswer() {
    this.form.scrollIntoView({ block: "nearest" });
    (this.querySelector("kreide-editor") ?? this.field ?? this.picks.find((pick) => pick.checked))?.focus();
  }
}

customElements.define("kreide-task", Task);
