// Radio buttons or checkboxes that stand for one line of an answer, as a text field would.

class Ticks extends HTMLElement {
  name = "answer";

  connectedCallback() {
    this.addEventListener("input", ({ target }) => {
      if (target !== this) this.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  get value() {
    return [...this.querySelectorAll(":checked")].map((tick) => tick.value).join(",");
  }

  set value(line) {
    for (const tick of this.querySelectorAll("input"))
      tick.checked = line.split(",").includes(tick.value);
  }
}

customElements.define("kreide-ticks", Ticks);
