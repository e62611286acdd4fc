// Walks through a recorded run: the line that is next, the variables, and what has been printed.

import "./stepper.js";

class Tracer extends HTMLElement {
  connectedCallback() {
    this.trace = JSON.parse(this.dataset.trace);
    this.addEventListener("input", ({ target }) => this.show(target.valueAsNumber));
    this.show(0);
  }

  show(index) {
    const { steps, output } = this.trace;
    const { line, function: name, variables, printed } = steps[index];
    const before = steps[index - 1]?.variables ?? {};

    const code = this.querySelector(".numbered");
    code.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = code.querySelectorAll(".line")[line - 1];
    if (current) {
      current.ariaCurrent = "step";
      code.scrollTop = current.offsetTop - code.clientHeight / 2;
    }
    this.querySelector(".where").textContent =
      name.startsWith("<") || !name ? line : `${line}, ${name}()`;

    const table = this.querySelector("tbody");
    table.replaceChildren();
    for (const [variable, value] of Object.entries(variables)) {
      const row = table.insertRow();
      row.classList.toggle("changed", before[variable] !== value);
      row.insertCell().textContent = variable;
      row.insertCell().textContent = value;
    }

    const last = index === steps.length - 1;
    // Python counts characters where JavaScript's strings count UTF-16 units.
    this.querySelector(".output").textContent = last
      ? output
      : [...output].slice(0, printed).join("");
    this.querySelector(".ending").hidden = !last;
  }
}

customElements.define("kreide-tracer", Tracer);
