// Cells by name, as a document has them, and the steps between them.

/** @import { Puzzle } from "#api" */
/** @typedef {number[]} Pair A row and a column from 1, or a step down and right. */

/** @param {string} name */
export const pairOf = (name) => (name.match(/\d+/g) ?? []).map(Number);

/** @param {Pair} pair */
export const nameAt = ([row, col]) => `r${row}c${col}`;

/**
 * @param {Pair} pair
 * @param {Pair} step
 */
export const moved = ([row, col], [down, right], times = 1) => [row + down * times, col + right * times];

/**
 * @param {string} from
 * @param {string} to
 */
export const stepBetween = (from, to) => moved(pairOf(to), pairOf(from), -1);

/**
 * What the board holds at a place: `null` where it has no cell.
 * @param {Puzzle} puzzle
 * @param {Pair} pair
 */
export function entryAt({ board: { rows, cols }, givens }, [row, col]) {
  return row >= 1 && row <= rows && col >= 1 && col <= cols ? givens[(row - 1) * cols + col - 1] : null;
}

/**
 * @param {Puzzle} puzzle
 * @param {Pair} pair
 */
export const isCell = (puzzle, pair) => entryAt(puzzle, pair) !== null;

/**
 * Each once, in reading order.
 * @param {string[]} names
 */
export function sorted(names) {
  const before = (/** @type {string} */ a, /** @type {string} */ b) => stepBetween(b, a).find(Boolean) ?? 0;
  return [...new Set(names)].sort(before);
}

/**
 * The places of a rectangle in reading order.
 * @param {Pair} corner
 * @param {Pair} size
 */
export function rectangle(corner, [height, width]) {
  const step = (/** @type {number} */ at) => [Math.floor(at / width), at % width];
  return Array.from({ length: height * width }, (_, at) => nameAt(moved(corner, step(at))));
}

/**
 * Puts in the cells between those that were picked apart.
 * @param {string[]} names
 */
export function joined([first, ...rest]) {
  const path = [first];
  for (const goal of rest) {
    for (let here = path[path.length - 1]; here !== goal; path.push(here)) {
      here = nameAt(moved(pairOf(here), stepBetween(here, goal).map(Math.sign)));
    }
  }
  return path;
}

/**
 * Every cell that a value names, at any depth.
 * @param {unknown} value
 * @returns {string[]}
 */
export function namesIn(value) {
  if (typeof value === "string") return value.match(/^(?:\w+\()?(r\d+c\d+)\)?$/)?.slice(1) ?? [];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(namesIn) : [];
}
