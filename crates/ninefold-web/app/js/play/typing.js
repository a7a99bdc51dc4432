// From key presses to digits. On a board with more than nine, 1 then 2 in quick succession is 12.

import { digitOfLetter } from "../board/symbols.js";

/** How long a first figure waits for a second. */
const PATIENCE_MS = 700;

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
  /** @type {{ figure: number, enter: (digit: number) => unknown, timer: ReturnType<typeof setTimeout> } | null} */
  #pending = null;

  /** @param {number} digits The largest digit. */
  constructor(digits) {
    this.#digits = digits;
  }

  /** The figure that is waiting for a second, or 0. */
  get waiting() {
    return this.#pending?.figure ?? 0;
  }

  /**
   * @param {number} figure From 0 to 9.
   * @param {(digit: number) => unknown} enter Called once the digit is certain.
   */
  type(figure, enter) {
    const joined = this.waiting * 10 + figure;
    if (this.#pending && joined <= this.#digits) {
      this.#pending.figure = joined;
      return this.settle();
    }
    this.settle();
    if (figure === 0 || figure > this.#digits) return;
    if (figure * 10 > this.#digits) enter(figure);
    else this.#pending = { figure, enter, timer: setTimeout(() => this.settle(), PATIENCE_MS) };
  }

  /** Enters a figure that is waiting, as it is. */
  settle() {
    const pending = this.#pending;
    this.#pending = null;
    clearTimeout(pending?.timer);
    pending?.enter(pending.figure);
  }
}
