// The puzzle's text, which can be folded away. Its editor is loaded when it is first unfolded.

import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { storage } from "../shell/storage.js";
import { faultInWords } from "./document.js";
import { itemsOf, outlineOf, spanOfFault } from "./outline.js";

/** @import { Outline, Span } from "./outline.js" */
/** @typedef {{ rule?: number, cell?: string | number }} Target A cell is a name or a position. */

/** Mapping a longer text would slow the typing. */
const MOST_MAPPED = 100_000;
const FOLDED = "ninefold.json-folded";

export class Source {
  #host = h("div", { class: "source" });
  #fault = h("div", { class: "slot", id: "source-fault", role: "status" });
  /** @type {import("./code-editor.js").CodeEditor | null} */
  #editor = null;
  /** @type {Promise<void> | null} */
  #loading = null;
  #text = "";
  /** @type {Outline | null} */
  #mapped = null;
  /** @type {{ fault?: Span, lit: (Span | undefined)[] }} */
  #marks = { lit: [] };
  #listeners;
  #details = h("details", { open: !isFolded() });

  /**
   * @param {{ onType: (text: string) => unknown, onPoint: (target: Target) => unknown, onTidy: () => unknown }} listeners
   * @param {AbortSignal} signal
   */
  constructor(listeners, signal) {
    const { onPoint, onTidy } = listeners;
    this.#listeners = listeners;
    const summary = h("summary", { onclick: () => remember(this.#details.open) }, "JSON");
    this.#details.addEventListener("toggle", () => this.#details.open && this.#unfold());
    fill(this.#details, summary, button("Tidy", onTidy, { kind: "quiet" }), this.#host);
    this.element = h("section", { class: "card written", "aria-label": "Text" }, this.#details, this.#fault);
    this.#host.addEventListener("pointermove", (event) =>
      onPoint(this.#targetAt(this.#editor?.offsetAt(event) ?? -1)),
    );
    this.#host.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && onPoint({}));
    this.#host.addEventListener("focusout", () => onPoint({}));
    signal.addEventListener("abort", () => this.#editor?.destroy());
  }

  /** @param {string} text */
  show(text) {
    [this.#text, this.#mapped, this.#marks] = [text, null, { lit: [] }];
    this.#editor?.show(text);
    // Typing arrives here from within the editor's own update.
    queueMicrotask(() => this.#paint());
  }

  /** @param {import("#api").Fault | null} fault */
  blame(fault) {
    if (!fault) return void fill(this.#fault);
    const span = (this.#marks.fault = spanOfFault(this.#text, fault));
    const line = this.#text.slice(0, span.start).split("\n").length;
    const place = button(`Line ${line}`, () => this.#unfold().then(() => this.#editor?.select(span)));
    fill(this.#fault, h("div", { class: "callout faults" }, place, h("p", {}, faultInWords(fault))));
    this.#unfold().then(() => this.#paint());
  }

  /**
   * @param {number | undefined} rule
   * @param {number | undefined} position A cell, whose entry in `givens` is lit.
   */
  light(rule, position) {
    if (!this.#editor) return;
    this.#marks.lit = [this.#item("rules", rule), this.#item("givens", position)];
    queueMicrotask(() => this.#paint());
  }

  /**
   * Scrolls a rule into sight, within the text's own box.
   * @param {number} rule
   */
  reveal(rule) {
    const span = this.#editor && this.#item("rules", rule);
    if (span) this.#editor?.reveal(span.start);
  }

  #unfold() {
    this.#details.open = true;
    this.#loading ??= import("./code-editor.js")
      .then(({ CodeEditor, JSON_TEXT }) => {
        const { onType, onPoint } = this.#listeners;
        const onCaret = (/** @type {number} */ offset) => onPoint(this.#targetAt(offset));
        const settings = {
          label: "The puzzle's JSON",
          text: this.#text,
          language: JSON_TEXT,
          onType,
          onCaret,
        };
        this.#editor = new CodeEditor(this.#host, settings);
      })
      .catch(report);
    return this.#loading;
  }

  get #outline() {
    return (this.#mapped ??= this.#text.length > MOST_MAPPED ? {} : outlineOf(this.#text));
  }

  /**
   * @param {string} key
   * @param {number | undefined} index
   */
  #item(key, index) {
    return index === undefined
      ? undefined
      : this.#outline.root?.children.get(key)?.children.get(String(index));
  }

  /**
   * @param {number} offset
   * @returns {Target}
   */
  #targetAt(offset) {
    const [rule, position] = ["rules", "givens"].map((key) => {
      const index = itemsOf(this.#outline, key).findIndex(
        ({ start, end }) => start <= offset && offset <= end + 1,
      );
      return index < 0 ? undefined : index;
    });
    const around = this.#text.slice(
      this.#text.lastIndexOf('"', offset - 1),
      this.#text.indexOf('"', offset) + 1,
    );
    return { rule, cell: position ?? around.match(/^"(r\d+c\d+)"$/)?.[1] };
  }

  #paint() {
    const { fault, lit } = this.#marks;
    const marked = (/** @type {Span | undefined} */ span, /** @type {"lit" | "fault"} */ look) =>
      span ? [{ start: span.start, end: span.end, look }] : [];
    this.#editor?.mark([...marked(fault, "fault"), ...lit.flatMap((span) => marked(span, "lit"))]);
  }
}

/** Until the setter chooses, it is folded where there is no room beside the grid. */
function isFolded() {
  const chosen = storage?.getItem(FOLDED);
  return chosen ? chosen === "true" : !matchMedia("(width >= 1100px)").matches;
}

/** @param {boolean} folded */
function remember(folded) {
  try {
    storage?.setItem(FOLDED, String(folded));
  } catch {
    // Full storage is reported when a draft is saved.
  }
}
