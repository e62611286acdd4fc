// Draws one plot of a figure as SVG, at its real size so that its text stays legible on a phone.

const MARGIN = { top: 30, right: 14, bottom: 42, left: 40 };
const DOTS = {
  circle: "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0",
  diamond: "m0 -6.5l6.5 6.5l-6.5 6.5l-6.5 -6.5z",
  ring: "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0",
};
export const numbers = new Intl.NumberFormat(document.documentElement.lang, {
  useGrouping: false,
  maximumFractionDigits: 6,
});

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function scale({ range, log }, from, to) {
  const bend = log ? Math.log : Number;
  const [low, high] = range.map(bend);
  // Browsers drop a path with wild coordinates, as those of a model that has diverged.
  const tame = (pixel) => Math.max(-1e5, Math.min(1e5, pixel || 0));
  return (value) => tame(from + ((bend(value) - low) / (high - low)) * (to - from));
}

function ticks({ range: [low, high], log, ticks }, room) {
  if (ticks) return ticks;
  if (log) return multiples(Math.log10(low), Math.log10(high), 1).map((power) => 10 ** power);
  const rough = (high - low) / Math.max(2, room);
  const unit = 10 ** Math.floor(Math.log10(rough));
  return multiples(low, high, unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough));
}

function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

export class Plot {
  constructor(svg, { x, y, marks }) {
    Object.assign(this, { svg, axes: { x, y }, marks });
  }

  layOut() {
    const { svg, axes } = this;
    const { width, height } = svg.getBoundingClientRect();
    const widest = Math.max(...ticks(axes.y, 5).map((tick) => numbers.format(tick).length), 0);
    const left = Math.max(MARGIN.left, 14 + 8 * widest);
    const [top, right, bottom] = [MARGIN.top, width - MARGIN.right, height - MARGIN.bottom];
    this.box = { left, top, right, bottom };
    this.x = scale(axes.x, left, right);
    this.y = scale(axes.y, bottom, top);

    svg.replaceChildren();
    const frame = add(svg, "g", { class: "axes" });
    for (const tick of ticks(axes.y, (bottom - top) / 40)) {
      const y = this.y(tick);
      add(frame, "path", { d: `M${left} ${y}H${right}` });
      add(frame, "text", { x: left - 8, y: y + 4, "text-anchor": "end" }, numbers.format(tick));
    }
    for (const tick of ticks(axes.x, (right - left) / 48)) {
      const x = this.x(tick);
      add(frame, "path", { class: "edge", d: `M${x} ${bottom}v5` });
      add(frame, "text", { x, y: bottom + 19, "text-anchor": "middle" }, numbers.format(tick));
    }
    add(frame, "path", { class: "edge", d: `M${left} ${bottom}H${right}` });
    add(frame, "text", { x: right, y: height - 4, "text-anchor": "end" }, axes.x.label);
    add(frame, "text", { x: 2, y: 13 }, axes.y.label);

    // An inner SVG cuts off what leaves the axes, with room for a line that runs along the edge.
    const size = {
      x: left,
      y: top - 1,
      width: Math.max(0, right - left),
      height: bottom - top + 2,
    };
    const viewBox = Object.values(size).join(" ");
    this.paths = this.marks.map(({ kind, colour, shape, dashed }) => {
      const layer = kind === "dots" ? svg : add(svg, "svg", { ...size, viewBox });
      return add(layer, "path", {
        class: `mark ${kind} ${colour} ${shape} ${dashed ? "dashed" : ""}`,
      });
    });
    this.labels = this.marks.map(({ colour }) => add(svg, "text", { class: `label ${colour}` }));
    this.grips = this.marks.map(({ kind, colour, drag }, index) => {
      if (!drag) return null;
      const grip = add(svg, "g", { class: `grip ${kind} ${colour}`, "data-mark": index });
      add(grip, "path", { class: "reach" });
      add(grip, "circle", { r: 8 });
      return grip;
    });
  }

  /** Draws each mark from its {points, label}, or hides it if that is null. */
  draw(values) {
    this.marks.forEach((mark, index) => {
      const value = values[index];
      const [path, label, grip] = [this.paths[index], this.labels[index], this.grips[index]];
      for (const part of [path, label, grip]) part?.classList.toggle("gone", !value?.points.length);
      if (!value?.points.length) return;
      const points = value.points.map(([x, y]) => [this.x(x), this.y(y)]);
      const outline = this.outline(mark, points);
      path.setAttribute("d", outline);
      this.write(label, value.label, mark.kind, points[0]);
      if (!grip) return;
      const [[x, y]] = points;
      const [cx, cy] = mark.kind === "vline" ? [x, this.box.top + 8] : [this.box.right, y];
      grip.firstChild.setAttribute("d", outline);
      grip.lastChild.setAttribute("transform", `translate(${cx} ${cy})`);
      grip.classList.toggle("gone", !this.holds([cx, cy]));
    });
  }

  holds([x, y]) {
    const { left, top, right, bottom } = this.box;
    return x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
  }

  outline({ kind, shape }, points) {
    const { left, top, right, bottom } = this.box;
    const [x, y] = points[0];
    switch (kind) {
      case "dots":
        return points.map((point) => (this.holds(point) ? `M${point}${DOTS[shape]}` : "")).join("");
      case "bars": {
        const gaps = points.slice(1).map(([next], index) => Math.abs(next - points[index][0]));
        const half = 0.4 * Math.min(80, ...gaps);
        const base = Math.min(bottom, this.y(0));
        return points.map(([x, y]) => `M${x - half} ${base}V${y}h${2 * half}V${base}z`).join("");
      }
      case "vline":
        return `M${x} ${top}V${bottom}`;
      case "hline":
        return `M${left} ${y}H${right}`;
      case "area":
        return `M${x} ${y}H${points.at(-1)[0]}V${points.at(-1)[1]}H${x}z`;
      case "note":
        return "";
      default:
        return `M${points.join("L")}`;
    }
  }

  write(label, text, kind, [x, y]) {
    const { left, top, right, bottom } = this.box;
    const anchor = { vline: [x, bottom], hline: [right, y] }[kind] ?? [x, y];
    label.textContent = this.holds(anchor) ? text : "";
    if (!label.textContent) return;
    const width = label.getComputedTextLength();
    const [start, baseline] = {
      vline: [x + 7 + width > right ? x - 7 - width : x + 7, top + 0.72 * (bottom - top)],
      hline: [right - 14 - width, y < (top + bottom) / 2 - 1 ? y + 17 : y - 7],
    }[kind] ?? [x - width / 2, y + 4];
    label.setAttribute("x", Math.max(left + 2, Math.min(start, right - width)));
    label.setAttribute("y", baseline);
  }

  /** How many pixels the pointer is from a rule, were that rule at this point. */
  distance(pointer, kind, [x, y]) {
    const { left, top } = this.svg.getBoundingClientRect();
    const gap = kind === "vline" ? pointer.x - left - this.x(x) : pointer.y - top - this.y(y);
    return Math.abs(gap);
  }
}
