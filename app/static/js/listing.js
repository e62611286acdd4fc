// A listing of the lesson, which can be swapped for an editor and back. Edits are kept as drafts.

import { Draft } from "./draft.js";
import "./editor.js";

class Listing extends HTMLElement {
  connectedCallback() {
    this.template = this.querySelector("template")?.content;
    if (!this.template) return;
    this.original = this.template.querySelector("textarea").value;
    this.draft = new Draft(this.dataset.draftUrl, (state) => {
      const saved = this.querySelector(".saved");
      if (saved) saved.textContent = saved.dataset[state] ?? "";
    });
    const recovered = this.draft.recover(Number(this.dataset.written));
    if (recovered !== undefined) this.draft.write(recovered);
    const code = recovered ?? this.dataset.answer ?? this.original;
    if (code !== this.original) this.edit(code);

    this.addEventListener("input", ({ target }) => {
      if (target.name === "code") this.draft.write(target.value);
    });
    this.addEventListener("click", ({ target }) => {
      if (target.closest(".edit")) this.edit(this.original).focus();
      if (target.closest(".reset")) this.reset();
    });
    this.addEventListener("htmx:afterSwap", ({ target }) => {
      this.querySelector("kreide-editor").markError(target);
      target.scrollIntoView({ block: "nearest" });
    });
  }

  edit(code) {
    this.append(document.importNode(this.template, true));
    this.querySelector("textarea").value = code;
    htmx.process(this);
    return this.querySelector("kreide-editor");
  }

  reset() {
    this.querySelector("form").remove();
    this.querySelector(".edit").focus();
    this.draft.write(this.original);
  }
}

customElements.define("kreide-listing", Listing);
