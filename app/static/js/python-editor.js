import * as cm from "../vendor/codemirror.js";

const { tags } = cm;
const colours = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--chalk-yellow)" },
  {
    tag: [tags.function(tags.variableName), tags.definition(tags.className)],
    color: "var(--chalk-blue)",
  },
  { tag: tags.string, color: "var(--chalk-green)" },
  { tag: tags.number, color: "var(--chalk-pink)" },
  { tag: tags.comment, color: "var(--chalk-dim)" },
]);

const theme = cm.EditorView.theme(
  {
    "&": { maxHeight: "75vh", borderRadius: "inherit", overflow: "hidden" },
    "&.cm-focused": { outline: "3px solid var(--editor-focus)", outlineOffset: "2px" },
    ".cm-scroller": { font: "inherit" },
    ".cm-content": { padding: "0.9rem 0", caretColor: "var(--chalk)", minHeight: "var(--height)" },
    ".cm-gutters": { background: "var(--board)", color: "var(--chalk-dim)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.8rem" },
    // Off screen, as in print, CodeMirror has not measured the lines yet. The first is a spacer.
    ".cm-gutterElement + .cm-gutterElement": { minHeight: "1lh" },
    ".cm-activeLine": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "#ffffff0d" },
    "& .cm-line.faulty, &.cm-focused .cm-line.faulty": {
      background: "#ff8a8026",
      boxShadow: "inset 3px 0 var(--chalk-pink)",
    },
    ".faulty::after": {
      content: "attr(data-message)",
      display: "block",
      // Within sight, however far the code has been scrolled sideways.
      position: "sticky",
      left: "2.75rem",
      width: "calc(100cqw - 3.5rem)",
      padding: "0.1rem 0 0.3rem",
      color: "var(--chalk-pink)",
      font: "0.85rem / 1.4 var(--sans)",
      whiteSpace: "normal",
    },
  },
  { dark: true },
);

const setError = cm.StateEffect.define();
const errorMark = cm.StateField.define({
  create: () => cm.Decoration.none,
  update: (mark, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setError))?.value ??
    (docChanged ? cm.Decoration.none : mark),
  provide: (field) => cm.EditorView.decorations.from(field),
});

export function pythonEditor(root, field) {
  const press = (selector) => () => (field.form.querySelector(selector)?.click(), true);
  const view = new cm.EditorView({
    root,
    parent: root,
    doc: field.value,
    selection: { anchor: document.activeElement === field ? field.selectionStart : 0 },
    extensions: [
      cm.lineNumbers(),
      cm.history(),
      cm.highlightActiveLine(),
      cm.highlightSpecialChars(),
      cm.bracketMatching(),
      cm.indentOnInput(),
      cm.indentUnit.of("    "),
      cm.pythonLanguage,
      cm.syntaxHighlighting(colours),
      cm.keymap.of([
        { key: "Mod-Enter", run: press(".run") },
        { key: "Shift-Mod-Enter", run: press(".submit") },
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({ "aria-label": field.ariaLabel, tabindex: "0" }),
      cm.EditorView.domEventObservers({
        // Someone who is only tabbing past must not indent the code: Tab indents once they edit.
        focus: () => view.setTabFocusMode(3_600_000),
        mouseup: () => view.setTabFocusMode(false),
      }),
      cm.EditorView.domEventHandlers({
        // A dropped file replaces the program, which the page sees to.
        drop: ({ dataTransfer }) => dataTransfer.files.length > 0,
        // Typing over a selection, Chrome would add an inline style that the page's policy forbids.
        beforeinput({ inputType, data }, { state }) {
          if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
          view.dispatch(state.replaceSelection(data), {
            userEvent: "input.type",
            scrollIntoView: true,
          });
          return true;
        },
      }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        field.value = state.doc.toString();
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }),
      errorMark,
      theme,
    ],
  });

  return {
    focus: () => view.focus(),
    setText(insert) {
      const { doc } = view.state;
      if (insert !== doc.toString())
        view.dispatch({ changes: { from: 0, to: doc.length, insert } });
    },
    markError(line, message) {
      const { doc } = view.state;
      const mark = cm.Decoration.line({ class: "faulty", attributes: { "data-message": message } });
      const marks = line >= 1 && line <= doc.lines ? [mark.range(doc.line(line).from)] : [];
      view.dispatch({ effects: setError.of(cm.Decoration.set(marks)) });
    },
  };
}
