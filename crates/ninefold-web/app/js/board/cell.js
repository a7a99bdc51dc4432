// One cell of the board: what it shows, and what a screen reader says of it.

import { fill, h, styled } from "../shell/dom.js";
import { colourName, symbol, symbolName } from "./symbols.js";

/** @import { Range } from "../game/digits.js" */

/**
 * @typedef {object} CellView
 * @property {number} [digit] A digit of the puzzle, or a grid's blank.
 * @property {number[]} [corner] Notes round the edge.
 * @property {number[]} [centre] Notes in the middle.
 * @property {number[]} [candidates] Notes laid out like a keypad.
 * @property {Record<number, string>} [roles] Classes for some of the notes, by their digit.
 * @property {number[]} [colours]
 * @property {string} [letter] What a step calls its unknown digit.
 * @property {string[]} [pen] Its marks in words, such as "shaded" or "line up", which are their classes too.
 * @property {string[]} [flags] Classes of the cell, which css/board.css styles.
 */

/** @type {Record<string, string>} */
const SPOKEN_FLAGS = {
  given: "given",
  conflict: "breaks a rule",
  wrong: "wrong",
  focus: "in the hint",
  fogged: "in fog",
  chosen: "in the chosen group",
};

/**
 * The number of columns, and of rows, in which candidates are laid out.
 * @param {number} digits
 */
export function keypadShape(digits) {
  const cols = Math.ceil(Math.sqrt(digits));
  return { cols, rows: Math.ceil(digits / cols) };
}

/**
 * @param {HTMLElement} element
 * @param {CellView} view
 * @param {{ symbols: string, range: Range }} look
 */
export function paintCell(element, view, { symbols, range }) {
  const {
    digit = range.blank,
    pen = [],
    corner = [],
    centre = [],
    candidates = [],
    colours = [],
    flags = [],
  } = view;
  const note = (/** @type {number} */ each) => {
    const mark = symbol(each, symbols, range.lowest);
    if (view.roles?.[each]) mark.classList.add("marked", ...view.roles[each].split(" "));
    return mark;
  };
  const { cols } = keypadShape(range.all.length);
  const seated = (/** @type {number} */ each) =>
    styled(note(each), {
      row: Math.ceil(range.index(each) / cols),
      col: ((range.index(each) - 1) % cols) + 1,
    });
  const layer = (/** @type {string} */ name, /** @type {HTMLElement[]} */ marks) =>
    marks.length > 0 &&
    styled(h("span", { class: name, "aria-hidden": "true" }, marks), { count: marks.length });
  const notes = [
    layer("candidates", candidates.map(seated)),
    layer("corner", corner.map(note)),
    layer("centre", centre.map(note)),
  ];
  element.className = ["cell", ...flags].join(" ");
  fill(
    element,
    layer(
      "paint",
      colours.map((colour) => h("i", { class: `hue-${colour}` })),
    ),
    layer("letter", view.letter ? [h("b", {}, view.letter)] : []),
    layer(
      "pen",
      pen.map((mark) => h("i", { class: mark })),
    ),
    range.isDigit(digit) ? layer("digit", [symbol(digit, symbols, range.lowest)]) : notes,
  );
}

/**
 * @param {CellView} view
 * @param {{ symbols: string, range: Range }} look
 */
export function cellInWords(view, { symbols, range }) {
  const isFilled = range.isDigit(view.digit);
  const name = (/** @type {number} */ digit) => symbolName(digit, symbols, range.lowest);
  const listed = (/** @type {string} */ kind, /** @type {number[]} */ digits = []) =>
    !isFilled && digits.length > 0 && `${kind} ${digits.map(name).join(" ")}`;
  const parts = [
    isFilled ? name(Number(view.digit)) : "empty",
    ...(view.flags ?? []).map((flag) => SPOKEN_FLAGS[flag]),
    listed("candidates", view.candidates),
    listed("corner notes", view.corner),
    listed("centre notes", view.centre),
    view.colours?.length && `coloured ${view.colours.map(colourName).join(" and ")}`,
    view.letter && `letter ${view.letter}`,
    ...(view.pen ?? []),
  ];
  return parts.filter(Boolean).join(", ");
}
