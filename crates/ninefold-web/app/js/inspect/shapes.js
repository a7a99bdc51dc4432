// From cells in the order of a stroke to the rule that the stroke draws.

import { nameOf, placeOf } from "../board/positions.js";
import { upTo } from "../game/digits.js";

/** @import { Puzzle, Rule } from "#api" */

/** @type {[string, string][]} */
export const LINES = [
  ["thermo", "Thermometer"],
  ["slow_thermo", "Slow thermometer"],
  ["arrow", "Arrow"],
  ["whisper", "Whisper"],
  ["renban", "Renban"],
  ["palindrome", "Palindrome"],
  ["between", "Between"],
  ["lockout", "Lockout"],
  ["double_arrow", "Double arrow"],
  ["region_sum", "Region sum"],
  ["zipper", "Zipper"],
  ["parity", "Parity"],
  ["modular", "Modular"],
  ["entropic", "Entropic"],
];

/** @type {[string, string][]} */
export const DOTS = [
  ["white", "White"],
  ["black", "Black"],
  ["X", "X"],
  ["V", "V"],
  ["less", "Less"],
];

/**
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @returns {Rule}
 */
export function cageOn(puzzle, positions) {
  return { type: "cage", cells: positions.toSorted((a, b) => a - b).map((each) => nameOf(puzzle, each)) };
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @param {string} kind One of `LINES`.
 * @returns {Rule}
 */
export function lineOn(puzzle, positions, kind) {
  const cells = joined(puzzle, positions).map((each) => nameOf(puzzle, each));
  if (kind === "arrow") return { type: "arrow", bulb: cells.slice(0, 1), lines: [cells.slice(1)] };
  return { type: "line", kind, ...(puzzle.digits === 9 ? {} : keysOf(kind, puzzle.digits)), cells };
}

/**
 * The format has defaults for nine digits alone.
 * @param {string} kind
 * @param {number} digits
 */
function keysOf(kind, digits) {
  const third = (/** @type {number} */ n) =>
    upTo(digits).filter((each) => Math.ceil((3 * each) / digits) === n);
  return {
    whisper: { value: Math.ceil(digits / 2) },
    lockout: { value: Math.floor(digits / 2) },
    modular: { value: 3 },
    entropic: { groups: upTo(3).map(third) },
  }[kind];
}

/**
 * Puts in the cells that a quick stroke skipped.
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 */
function joined(puzzle, [first, ...rest]) {
  const path = [first];
  for (const goal of rest) {
    while (path[path.length - 1] !== goal) {
      const here = path[path.length - 1];
      const [down, right] = offset(puzzle, here, goal).map(Math.sign);
      path.push(here + down * puzzle.board.cols + right);
    }
  }
  return path;
}

/**
 * A mark between two cells, or `null` unless they share a side. `less` points at the first.
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @param {string} sort One of `DOTS`.
 * @returns {Rule | null}
 */
export function dotOn(puzzle, positions, sort) {
  if (positions.length !== 2 || Math.hypot(...offset(puzzle, positions[0], positions[1])) !== 1) return null;
  const cells = positions.map((each) => nameOf(puzzle, each));
  if (sort === "less") return { type: "edge", kind: "less", cells };
  if (sort === "X" || sort === "V") return { type: "edge", kind: "xv", letter: sort, cells };
  return { type: "edge", kind: "kropki", color: sort, cells };
}

/**
 * Rows down and columns right.
 * @param {Puzzle} puzzle
 * @param {number} from
 * @param {number} to
 */
const offset = (puzzle, from, to) => placeOf(puzzle, to).map((at, axis) => at - placeOf(puzzle, from)[axis]);

/**
 * An empty grid with the squarest boxes that fit.
 * @param {number} size
 */
export function blankPuzzle(size) {
  const height = upTo(Math.floor(Math.sqrt(size))).findLast((each) => size % each === 0) ?? 1;
  return {
    format: "sudoku-puzzle",
    format_version: 1,
    meta: { title: "Untitled" },
    board: { rows: size, cols: size },
    digits: size,
    givens: Array(size * size).fill(0),
    rules: [{ type: "box_grid", box: [height, size / height], origin: "r1c1" }],
  };
}
