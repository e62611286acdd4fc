// A figure comes with a frame for every setting of its controls. This picks one and draws it.

import { Plot, numbers } from "./plot.js";
import "./stepper.js";

const GLIDE_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function between(from, to, share) {
  if (!from || !to || from.points.length !== to.points.length) return to;
  const mix = (point, index) =>
    point.map((end, axis) => end + (from.points[index][axis] - end) * (1 - share));
  return { ...to, points: to.points.map(mix) };
}

class Figure extends HTMLElement {
  connectedCallback() {
    this.drawing = JSON.parse(this.dataset.drawing);
    this.inputs = [...this.querySelectorAll("input")];
    const svgs = this.querySelectorAll(".plot > svg");
    this.plots = this.drawing.plots.map((plot, index) => new Plot(svgs[index], plot));
    this.shown = this.frame(this.setting()).plots;

    this.addEventListener("input", ({ target }) =>
      this.show(target.matches(".slider *") ? 0 : GLIDE_MS),
    );
    for (const plot of this.plots) {
      plot.svg.addEventListener("pointerdown", (event) => this.drag(plot, event));
      // A finger on a grip drags it, and anywhere else scrolls the page.
      const hold = (event) => event.target.closest(".grip") && event.preventDefault();
      plot.svg.addEventListener("touchstart", hold, { passive: false });
    }
    new ResizeObserver(() => {
      if (!this.offsetWidth) return;
      for (const plot of this.plots) plot.layOut();
      this.show(0);
    }).observe(svgs[0]);
  }

  /** For each control, the index of its value. */
  setting() {
    return this.inputs.map((input) =>
      Number(input.type === "checkbox" ? input.checked : input.value),
    );
  }

  frame(setting) {
    const { controls, frames, values } = this.drawing;
    const frame =
      frames[setting.reduce((sum, index, at) => sum * controls[at].values.length + index, 0)];
    return { ...frame, plots: frame.plots.map((marks) => marks.map((index) => values[index])) };
  }

  show(duration) {
    const { plots, readouts } = this.frame(this.setting());
    this.querySelectorAll(".readouts dd").forEach((cell, index) => {
      if (cell.textContent !== readouts[index]) cell.textContent = readouts[index];
    });
    this.inputs.forEach((input, index) => {
      const text = input.closest(".slider")?.querySelector("b");
      if (!text) return;
      text.textContent = input.ariaValueText = numbers.format(
        this.drawing.controls[index].values[input.value],
      );
    });

    const [from, start] = [this.shown, performance.now()];
    const glide = () => {
      const time =
        duration && !calm.matches ? Math.min(1, (performance.now() - start) / duration) : 1;
      const share = 1 - (1 - time) ** 3;
      this.shown = plots.map((marks, plot) =>
        marks.map((to, mark) => between(from[plot][mark], to, share)),
      );
      this.plots.forEach((plot, index) => plot.draw(this.shown[index]));
      if (time < 1) this.animation = requestAnimationFrame(glide);
    };
    cancelAnimationFrame(this.animation);
    glide();
  }

  /** Dragging a rule sets its slider to the value that brings the rule nearest to the pointer. */
  drag(plot, event) {
    const mark = event.target.closest(".grip")?.dataset.mark;
    if (!mark) return;
    event.preventDefault();
    const { kind, drag } = plot.marks[mark];
    const control = this.drawing.controls.findIndex(({ name }) => name === drag);
    plot.svg.setPointerCapture(event.pointerId);
    plot.svg.onlostpointercapture = () => (plot.svg.onpointermove = null);
    plot.svg.onpointermove = (pointer) => {
      const distances = this.drawing.controls[control].values.map((_, index) => {
        const { plots } = this.frame(this.setting().with(control, index));
        const point = plots[this.plots.indexOf(plot)][mark]?.points[0];
        return point ? plot.distance(pointer, kind, point) : Infinity;
      });
      this.inputs[control].value = distances.indexOf(Math.min(...distances));
      this.show(0);
    };
  }
}

customElements.define("kreide-figure", Figure);
