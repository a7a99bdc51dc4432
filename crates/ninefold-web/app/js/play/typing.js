// From key presses to digits. On a board with more than nine, 1 then 2 is 12.

import { digitOfLetter } from "../board/symbols.js";

/** How long a first figure waits before it is entered, and how long after that a second may still join it. */
const [PATIENCE_MS, GRACE_MS] = [700, 5000];

/**
 * Enters a digit. It may return the way to take that back.
 * @typedef {(digit: number) => (() => unknown) | void} Enter
 */

/**
 * The figure on a key, whatever Shift or Alt make of it, or `null`.
 * @param {{ key: string, code: string }} event
 */
export function figureOf({ key, code }) {
  // With Num Lock off, the number pad's keys are arrows.
  const figure = code.match(/^Digit(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0];
  return figure === undefined ? null : Number(figure);
}

/**
 * The digit of a letter key, whatever Alt makes of it, or 0.
 * @param {{ key: string, code: string, altKey: boolean }} event
 */
export function letterOf({ key, code, altKey }) {
  return digitOfLetter(altKey && !/^[a-z]$/i.test(key) ? (code.match(/^Key(.)$/)?.[1] ?? "") : key);
}

export class Typist {
  #digits;
  #hasZero;
  /** A figure that a second may join. @type {{ figure: number, enter: Enter, isEntered?: boolean, retract?: ReturnType<Enter> } | null} */
  #first = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {number} digits The largest digit.
   * @param {boolean} [hasZero]
   */
  constructor(digits, hasZero = false) {
    this.#digits = digits;
    this.#hasZero = hasZero;
  }

  /** The figure that is not entered yet, or 0. */
  get waiting() {
    return this.#first && !this.#first.isEntered ? this.#first.figure : 0;
  }

  /** Whether the next figure may be the second of a digit. */
  get isOpen() {
    return this.#first !== null;
  }

  /**
   * @param {number} figure From 0 to 9.
   * @param {Enter} enter
   */
  type(figure, enter) {
    const first = this.#first;
    if (first && first.figure * 10 + figure <= this.#digits) {
      this.#close();
      first.retract?.();
      return void first.enter(first.figure * 10 + figure);
    }
    this.settle();
    if ((figure === 0 && !this.#hasZero) || figure > this.#digits) return;
    if (figure === 0 || figure * 10 > this.#digits) return void enter(figure);
    this.#first = { figure, enter };
    this.#timer = setTimeout(() => {
      this.#close();
      this.#first = { figure, enter, isEntered: true, retract: enter(figure) };
      this.#timer = setTimeout(() => this.#close(), GRACE_MS);
    }, PATIENCE_MS);
  }

  /** Enters a figure that is waiting, as it is. */
  settle() {
    const first = this.#first;
    this.#close();
    if (first && !first.isEntered) first.enter(first.figure);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#first = null;
  }
}
