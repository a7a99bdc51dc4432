// Digits as symbols. Each colour has a shape of its own, so none depends on hue alone.

import { h } from "../shell/dom.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
const SHAPES = ["circle", "square", "triangle", "diamond", "cross", "star", "hexagon", "wedge", "hourglass"];
const HUES = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"];
/** What tells apart the symbols that share a shape, past the ninth. */
const INSETS = ["", " with a dot", " with a bar", " with a post"];

/**
 * @param {number} digit
 * @param {string} symbols `digits`, `letters` or `colors`.
 * @param {number} [lowest] The digit that has the first letter and shape.
 */
export function symbolName(digit, symbols, lowest = 1) {
  if (symbols === "letters") return LETTERS[digit - lowest];
  if (symbols !== "colors") return String(digit);
  const { shape, hue, inset } = figureOf(digit - lowest + 1);
  return `${HUES[hue]} ${SHAPES[shape]}${INSETS[inset]}`;
}

/**
 * @param {number} digit
 * @param {string} symbols
 * @param {number} [lowest]
 */
export function symbol(digit, symbols, lowest = 1) {
  if (symbols !== "colors") return h("span", { class: "symbol" }, symbolName(digit, symbols, lowest));
  const { shape, hue, inset } = figureOf(digit - lowest + 1);
  return h(
    "span",
    { class: "symbol" },
    h("i", { class: `figure ${SHAPES[shape]} hue-${hue + 1} inset-${inset}` }),
  );
}

/**
 * The digit that a letter stands for, or 0.
 * @param {string} letter
 */
export const digitOfLetter = (letter) =>
  /^[a-z]$/i.test(letter) ? LETTERS.indexOf(letter.toUpperCase()) + 1 : 0;

/**
 * The name of a cell colour, from 1 to 9.
 * @param {number} colour
 */
export const colourName = (colour) => HUES[colour - 1];

export const COLOURS = HUES.length;

/** @param {number} digit */
function figureOf(digit) {
  const [shape, inset] = [(digit - 1) % SHAPES.length, Math.floor((digit - 1) / SHAPES.length)];
  return { shape, inset, hue: (shape + 4 * inset) % HUES.length };
}
