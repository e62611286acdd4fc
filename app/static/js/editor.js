// A text area that becomes CodeMirror when it nears the screen. The text area keeps the value.

const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && target.load()),
  { rootMargin: "300px" },
);

class Editor extends HTMLElement {
  connectedCallback() {
    this.field = this.querySelector("textarea");
    this.field.addEventListener("input", () => this.editor?.setText(this.field.value));
    nearScreen.observe(this);
  }

  load() {
    nearScreen.unobserve(this);
    return (this.loading ??= import("./python-editor.js").then(
      ({ pythonEditor }) => {
        const focused = document.activeElement === this.field;
        // In a shadow root CodeMirror's styles need no exception from the content security policy.
        this.editor = pythonEditor(this.attachShadow({ mode: "open" }), this.field);
        if (focused) this.editor.focus();
      },
      () => {}, // the network is down, and the text area will do
    ));
  }

  async focus() {
    await this.load();
    (this.editor ?? this.field).focus();
  }

  /** Marks the first error that a piece of feedback locates, or clears the mark. */
  async markError(feedback) {
    const { line, message } = feedback.querySelector("[data-line]")?.dataset ?? {};
    await this.load();
    this.editor?.markError(Number(line), message);
  }
}

customElements.define("kreide-editor", Editor);
