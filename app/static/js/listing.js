// A listing of the lesson, which can be swapped for an editor and back.

import "./editor.js";

class Listing extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      if (target.closest(".edit")) this.edit();
      if (target.closest(".reset")) this.reset();
    });
    this.addEventListener("htmx:afterSwap", ({ target }) => {
      this.querySelector("kreide-editor").markError(target);
      target.scrollIntoView({ block: "nearest" });
    });
  }

  edit() {
    this.append(document.importNode(this.querySelector("template").content, true));
    htmx.process(this);
    this.querySelector("kreide-editor").focus();
  }

  reset() {
    this.querySelector("form").remove();
    this.querySelector(".edit").focus();
  }
}

customElements.define("kreide-listing", Listing);
