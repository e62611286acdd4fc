// One task: its answer, its draft, and handing it in.

import { bytesToHex, randomBytes } from "../vendor/cipher.js";
import { Draft } from "./draft.js";
import "./editor.js";
import { pause, say, send, unreachable } from "./server.js";
import "./ticks.js";

class Task extends HTMLElement {
  connectedCallback() {
    this.form = this.querySelector("form");
    this.picks = [...this.form.querySelectorAll("[name=pick]")];
    this.fields = [...this.form.querySelectorAll("[name=answer]")];
    this.fileInput = this.form.querySelector("[type=file]");

    const saved = this.querySelector(".saved");
    const draft = new Draft(
      this.dataset.draftUrl,
      (state) => (saved.textContent = saved.dataset[state] ?? ""),
    );
    const recovered = draft.recover(Number(this.dataset.written));
    // Unless they have begun to type while the scripts were loading.
    const touched = [...this.fields, ...this.picks].some(
      (field) => field.checked || field.value !== (field.defaultValue ?? ""),
    );
    const answer = recovered ?? this.dataset.answer;
    if (!touched && answer !== undefined) this.answer = answer;
    if (touched || recovered !== undefined) draft.write(this.answer);

    this.form.addEventListener("input", ({ target }) => {
      if (target.dataset.text) this.offerLine(target.dataset.text);
      if (["pick", "answer"].includes(target.name)) draft.write(this.answer);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.fileInput?.addEventListener("change", () => this.open(this.fileInput.files[0]));
    this.addEventListener("click", ({ target }) => this.press(target.closest("button")));
    this.addEventListener("htmx:afterSwap", ({ target }) => this.show(target));
  }

  /** An answer is text: what was picked, what was typed (a line for each field), or both. */
  get answer() {
    const picked = this.picks
      .filter((pick) => pick.checked)
      .map((pick) => pick.value)
      .join(",");
    const typed = this.fields.map((field) => field.value).join("\n");
    return this.picks.length && this.fields.length ? `${picked}: ${typed}` : picked + typed;
  }

  set answer(text) {
    const [, picked, typed] = this.picks.length ? text.match(/^([^:]*):? ?(.*)$/s) : [, "", text];
    const parts = this.fields.length > 1 ? typed.split("\n") : [typed];
    for (const pick of this.picks) pick.checked = picked.split(",").includes(pick.value);
    this.fields.forEach((field, index) => (field.value = parts[index] ?? ""));
    (this.fields[0] ?? this.picks[0])?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Picking a line copies it for repair, but never over a repair that has been begun. */
  offerLine(text) {
    const [field] = this.fields;
    const untouched = ["", ...this.picks.map((pick) => pick.dataset.text)];
    if (untouched.includes(field.value)) field.value = text;
  }

  async submit() {
    const button = this.querySelector(".submit");
    if (button.ariaDisabled === "true") return;
    // A line that was picked but not repaired cannot be right, and would cost half the score.
    const line = this.picks.find((pick) => pick.checked)?.dataset.text;
    if (line && line === this.fields[0].value.trim()) {
      this.fields[0].focus();
      return say(this.fields[0].dataset.unchanged);
    }
    // The server counts a key once, so neither a retry nor a second click costs a try.
    if (this.sent?.answer !== this.answer)
      this.sent = { answer: this.answer, key: bytesToHex(randomBytes(16)) };
    button.ariaDisabled = true;
    let reply;
    for (
      let tries = 0;
      unreachable((reply = await send("POST", this.dataset.url, this.sent)).status);
      tries++
    ) {
      await pause(tries);
    }
    button.ariaDisabled = null;
    if (reply.status !== 200) return;
    for (const stale of this.querySelectorAll(".printed, .drawer")) stale.replaceChildren();
    htmx.swap(this.querySelector(".judged"), reply.body, { swapStyle: "innerHTML" });
  }

  show(part) {
    part.querySelector("[data-focus]")?.focus();
    if (part.matches(".drawer")) part.scrollIntoView({ block: "nearest" });
    if (!part.matches(".feedback")) return;
    this.querySelector("kreide-editor")?.markError(part);
    if (this.contains(document.activeElement))
      part.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  press(button) {
    if (button?.matches(".open-file")) this.fileInput.click();
    if (button?.matches(".close")) {
      this.querySelector(".drawer").replaceChildren();
      this.querySelector(".help button")?.focus();
    }
    if (button?.matches("[data-restore]")) this.replace(button.dataset.restore);
  }

  async open(file) {
    const { status, body } = await send("POST", this.fileInput.dataset.url, { file });
    this.fileInput.value = "";
    if (status === 200) this.replace(JSON.parse(body).text);
  }

  /** What was there can be brought back with a button, as a phone has no Ctrl+Z. */
  replace(answer) {
    const undo = this.querySelector(".undo");
    if (this.answer && this.answer !== answer) {
      undo.dataset.restore = this.answer;
      undo.hidden = false;
    }
    this.answer = answer;
    this.form.scrollIntoView({ block: "nearest" });
    (
      this.querySelector("kreide-editor") ??
      this.fields[0] ??
      this.picks.find((pick) => pick.checked)
    )?.focus();
  }
}

customElements.define("kreide-task", Task);
