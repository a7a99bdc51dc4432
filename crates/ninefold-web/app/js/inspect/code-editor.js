// CodeMirror, for the puzzle's JSON and for expressions. Import this module only when an editor is wanted: it is large.

import {
  Annotation,
  Decoration,
  EditorView,
  StateEffect,
  StateField,
  StreamLanguage,
  autocompletion,
  classHighlighter,
  closeBrackets,
  completeFromList,
  jsonLanguage,
  keymap,
  lineNumbers,
  standardKeymap,
  syntaxHighlighting,
} from "../../vendor/codemirror.js";

/** @import { Span } from "./outline.js" */
/** @typedef {Span & { look: "lit" | "fault" }} Mark */

const KEYWORDS = "let if then else or and not in for div mod true false".split(" ");

const setMarks = /** @type {import("@codemirror/state").StateEffectType<Mark[]>} */ (StateEffect.define());
/** On a change that the user did not type. */
const shown = Annotation.define();

const marks = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const fresh = effects.findLast((effect) => effect.is(setMarks))?.value;
    /** @type {Mark[] | undefined} */
    const within = fresh?.filter((/** @type {Mark} */ { start, end }) => start < end && end <= newDoc.length);
    const ranges = within?.map(({ start, end, look }) => Decoration.mark({ class: look }).range(start, end));
    return ranges ? Decoration.set(ranges, true) : old.map(changes);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "20px", fontVariantLigatures: "none" },
  ".cm-content": { padding: "8px 2px", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--muted)" },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--paper)", color: "var(--ink)" },
  ".tok-punctuation": { color: "var(--muted)" },
  ".tok-string, .tok-atom": { color: "var(--good)" },
  ".tok-number, .tok-bool, .tok-keyword": { color: "var(--accent)" },
  ".lit": { borderRadius: "3px", background: "var(--gold-wash)", boxShadow: "0 0 0 1px var(--gold)" },
  ".fault": { background: "var(--danger-wash)", textDecoration: "underline wavy var(--danger) 1px" },
  ".fault, .fault *": { color: "var(--danger)" },
});

/** Left to type over coloured text itself, Chromium carries the colour on in an inline style, which the page's policy refuses. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export const JSON_TEXT = [jsonLanguage, lineNumbers()];

/**
 * The language of custom rules.
 * @param {string[]} functions
 */
export function expressions(functions) {
  const language = StreamLanguage.define({
    token(stream) {
      if (stream.match(/^\d+/)) return "number";
      if (!stream.match(/^[A-Za-z_]\w*/)) return (stream.next(), null);
      const word = stream.current();
      return KEYWORDS.includes(word) ? "keyword" : functions.includes(word) ? "atom" : null;
    },
  });
  const words = completeFromList([...functions, ...KEYWORDS]);
  return [language, closeBrackets(), autocompletion({ override: [words], icons: false })];
}

export class CodeEditor {
  #view;

  /**
   * @param {HTMLElement} host It gets a shadow root, where CodeMirror's styles need no inline sheet.
   * @param {object} settings
   * @param {string} settings.label
   * @param {string} settings.text
   * @param {import("@codemirror/state").Extension} settings.language
   * @param {(text: string) => unknown} settings.onType
   * @param {(offset: number) => unknown} [settings.onCaret]
   */
  constructor(host, { label, text, language, onType, onCaret }) {
    const listener = EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
      if (transactions.some((each) => each.annotation(shown))) return;
      if (docChanged) onType(state.doc.toString());
      else if (selectionSet) onCaret?.(state.selection.main.head);
    });
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      [language, syntaxHighlighting(classHighlighter), marks, theme, typingOver, EditorView.lineWrapping],
      [
        keymap.of(standardKeymap),
        listener,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ],
    ];
    this.#view = new EditorView({ doc: text, extensions, parent: root, root });
  }

  /**
   * Changes only what differs, so the caret and the scrolling stay.
   * @param {string} text
   */
  show(text) {
    const old = this.#view.state.doc.toString();
    if (old === text) return;
    let [from, tail] = [0, 0];
    while (old[from] === text[from]) from++;
    while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail))
      tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.#view.dispatch({ changes, annotations: shown.of(true) });
  }

  /** @param {Mark[]} all */
  mark(all) {
    this.#view.dispatch({ effects: setMarks.of(all) });
  }

  /** @param {Span} span */
  select({ start, end }) {
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: start, head: end }, scrollIntoView: true });
  }

  /**
   * Scrolls the editor alone, where CodeMirror's own way would move the page from under the pointer.
   * @param {number} offset
   */
  reveal(offset) {
    const [{ top, bottom }, box] = [this.#view.lineBlockAt(offset), this.#view.scrollDOM];
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight)
      box.scrollTop = top - box.clientHeight / 3;
  }

  /** @param {{ clientX: number, clientY: number }} point */
  offsetAt({ clientX, clientY }) {
    return this.#view.posAtCoords({ x: clientX, y: clientY });
  }

  destroy() {
    this.#view.destroy();
  }
}
