// The JSON editor: a textarea with transparent text, over a copy that has the syntax highlighting and the marks.

import { fill, h } from "../shell/dom.js";
import { TOKEN, itemsOf, outlineOf } from "./outline.js";

/** @import { Outline, Span } from "./outline.js" */
/** @typedef {{ rule?: number, cell?: string | number }} Target A cell is a name or a position. */

/** Colouring a longer text would slow the typing. */
const MOST_COLOURED = 100_000;
const PIECE = new RegExp(`${TOKEN.source}|\\s+`, "g");

export class Source {
  #copy = h("div", { class: "copy", "aria-hidden": "true" });
  #area = h("textarea", {
    "aria-label": "The puzzle's JSON",
    "aria-describedby": "source-fault",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  element = h("div", { class: "source" }, h("div", {}, this.#copy, this.#area));
  /** What each line of the copy shows, so that only changes are painted. @type {string[]} */
  #painted = [];
  /** @type {Outline} */
  #outline = {};
  /** @type {Span | null} */
  #fault = null;

  /** @param {{ onType: (text: string) => unknown, onPoint: (target: Target) => unknown }} listeners */
  constructor({ onType, onPoint }) {
    const area = this.#area;
    area.addEventListener("input", () => onType(area.value));
    area.addEventListener("pointermove", (event) => onPoint(this.#targetUnder(event)));
    for (const type of ["keyup", "click"])
      area.addEventListener(type, () => onPoint(this.#targetAt(area.selectionStart)));
    area.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && onPoint({}));
    area.addEventListener("blur", () => onPoint({}));
  }

  /** @param {string} text */
  show(text) {
    const area = this.#area;
    if (area.value !== text) {
      const caret = firstDifference(area.value, text);
      area.value = text;
      if (document.activeElement === area) area.setSelectionRange(caret, caret);
    }
    this.#outline = text.length > MOST_COLOURED ? {} : outlineOf(text);
    this.markFault(null);
  }

  /** @param {Span | null} span */
  markFault(span) {
    this.#fault = span;
    this.#area.ariaInvalid = String(span !== null);
    this.#paint();
  }

  selectFault() {
    if (!this.#fault) return;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(this.#fault.start, this.#fault.end);
    this.#copy.querySelector(".fault")?.scrollIntoView({ block: "center" });
  }

  /**
   * @param {number | undefined} rule
   * @param {number | undefined} position A cell, whose entry in `givens` is lit.
   */
  light(rule, position) {
    for (const lit of this.#copy.querySelectorAll(".lit")) lit.classList.remove("lit");
    const parts = this.#copy.querySelectorAll(`[data-rule="${rule}"], [data-given="${position}"]`);
    for (const part of parts) part.classList.add("lit");
  }

  /**
   * Scrolls a rule into sight, within the text's own box.
   * @param {number} rule
   */
  reveal(rule) {
    const part = this.#copy.querySelector(`[data-rule="${rule}"]`)?.getBoundingClientRect();
    const box = this.element.getBoundingClientRect();
    if (part && (part.top < box.top || part.bottom > box.bottom))
      this.element.scrollTop += part.top - box.top - box.height / 3;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Target}
   */
  #targetUnder({ clientX, clientY }) {
    const part = document.elementsFromPoint(clientX, clientY).find((each) => this.#copy.contains(each));
    if (!(part instanceof HTMLElement)) return {};
    const rule = (
      part.closest("[data-rule]") ?? part.closest(".line")?.querySelector("[data-rule]")
    )?.getAttribute("data-rule");
    const cell = part.dataset.given
      ? Number(part.dataset.given)
      : part.textContent?.match(/^"(r\d+c\d+)"$/)?.[1];
    return { rule: rule ? Number(rule) : undefined, cell };
  }

  /**
   * @param {number} offset
   * @returns {Target}
   */
  #targetAt(offset) {
    const [rule, cell] = ["rules", "givens"].map((key) => {
      const index = itemsOf(this.#outline, key).findIndex(
        ({ start, end }) => start <= offset && offset <= end + 1,
      );
      return index < 0 ? undefined : index;
    });
    return { rule, cell };
  }

  #paint() {
    const text = this.#area.value;
    const lines = text.length > MOST_COLOURED ? [plainLine(text, this.#fault)] : this.#lines(text);
    const [signatures, old] = [lines.map((line) => JSON.stringify(line)), [...this.#copy.children]];
    const same = firstDifference(this.#painted, signatures);
    const sameAtEnd = firstDifference(this.#painted.slice(same).reverse(), signatures.slice(same).reverse());
    for (const line of old.slice(same, old.length - sameAtEnd)) line.remove();
    for (const line of lines.slice(same, lines.length - sameAtEnd))
      this.#copy.insertBefore(lineElement(line), old[old.length - sameAtEnd] ?? null);
    this.#painted = signatures;
    this.#copy.classList.toggle("plain", text.length > MOST_COLOURED);
  }

  /**
   * @param {string} text
   * @returns {Piece[][]}
   */
  #lines(text) {
    const rules = itemsOf(this.#outline, "rules");
    const givens = new Map(itemsOf(this.#outline, "givens").map(({ start }, position) => [start, position]));
    let [start, rule] = [0, 0];
    return text.split("\n").map((line) => {
      const pieces = [...line.matchAll(PIECE)].map(({ 0: piece, index }) => {
        const at = start + index;
        while (rules[rule]?.end <= at) rule++;
        const isFault = this.#fault && at < this.#fault.end && at + piece.length > this.#fault.start;
        const look = [lookOf(piece, line[index + piece.length]), isFault && "fault"]
          .filter(Boolean)
          .join(" ");
        return {
          text: piece,
          look,
          rule: rules[rule]?.start <= at ? rule : undefined,
          given: givens.get(at),
        };
      });
      start += line.length + 1;
      return pieces;
    });
  }
}

/** @typedef {{ text: string, look?: string, rule?: number, given?: number }} Piece */

/**
 * @param {string} token
 * @param {string | undefined} next The character after it.
 */
function lookOf(token, next) {
  if (token.startsWith('"')) return next === ":" ? "name" : "string";
  return /^(0|null|[\s{}[\],:]+)$/.test(token) ? "" : "value";
}

/**
 * @param {string} text
 * @param {Span | null} fault
 * @returns {Piece[]}
 */
function plainLine(text, fault) {
  const { start = 0, end = 0 } = fault ?? {};
  const marked = end > start ? [{ text: text.slice(start, end), look: "fault" }] : [];
  return [{ text: text.slice(0, start) }, ...marked, { text: `${text.slice(end)}\n` }];
}

/** @param {Piece[]} pieces */
function lineElement(pieces) {
  const line = h("div", { class: "line" });
  /** @type {HTMLElement} */
  let parent = line;
  pieces.forEach(({ text, look, rule, given }, index) => {
    if (rule !== pieces[index - 1]?.rule)
      parent = rule === undefined ? line : line.appendChild(h("span", { "data-rule": rule }));
    parent.append(look || given !== undefined ? h("span", { class: look, "data-given": given }, text) : text);
  });
  return pieces.length > 0 ? line : fill(line, h("br"));
}

/**
 * @param {ArrayLike<string>} a
 * @param {ArrayLike<string>} b
 */
function firstDifference(a, b) {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}
