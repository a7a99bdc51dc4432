// Sets of digits from 1 to 32, as the bits of an unsigned number.

/** @param {number} digit */
export const only = (digit) => 2 ** (digit - 1);

/**
 * @param {number} set
 * @param {number} digit
 */
export const has = (set, digit) => (set & only(digit)) !== 0;

/**
 * @param {number} set
 * @param {number} digit
 * @param {boolean} isIn
 */
export const withDigit = (set, digit, isIn) => (isIn ? set | only(digit) : set & ~only(digit)) >>> 0;

/** @param {number} last */
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @param {number} set */
export const listOf = (set) => upTo(32 - Math.clz32(set)).filter((digit) => has(set, digit));

/**
 * A puzzle's digits. Grids and steps hold digits; a save and its sets hold indexes, which count them from 1.
 * @param {{ digits: number, lowest_digit?: number }} puzzle
 */
export function rangeOf({ digits, lowest_digit: lowest = 1 }) {
  const [offset, blank] = [lowest - 1, lowest === 0 ? -1 : 0];
  const all = upTo(digits).map((index) => index + offset);
  /** @param {number | null | undefined} entry */
  const isDigit = (entry) => typeof entry === "number" && entry >= lowest && entry <= digits + offset;
  return {
    all,
    lowest,
    highest: digits + offset,
    /** What a grid has in an empty cell. */
    blank,
    isDigit,
    index: (/** @type {number | null | undefined} */ entry) => (isDigit(entry) ? Number(entry) - offset : 0),
    digit: (/** @type {number} */ index) => (index ? index + offset : blank),
    digitsIn: (/** @type {number} */ set) => listOf(set).map((index) => index + offset),
    setOf: (/** @type {number[]} */ list) =>
      list.filter(isDigit).reduce((set, digit) => withDigit(set, digit - offset, true), 0),
  };
}

/** @typedef {ReturnType<typeof rangeOf>} Range */
