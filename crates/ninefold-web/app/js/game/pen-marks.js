// What the pen leaves on the board: shading, borders between cells, and lines from cell to cell. A cell's `pen` is a
// set of bits. A border or a line belongs to the earlier of its two cells.

import { placeOf } from "../board/positions.js";

/** @import { Puzzle } from "#api" */
/** @typedef {{ position: number, bit: number }} PenMark */
/** @typedef {"border" | "line"} Join */

export const [SHADED, UNSHADED] = [1, 2];

/** Each way to a later cell: its step, its name and its opposite's, and its bits. */
const WAYS = [
  { step: [0, 1], names: ["right", "left"], border: 4, line: 16 },
  { step: [1, 0], names: ["down", "up"], border: 8, line: 32 },
  { step: [1, 1], names: ["down-right", "up-left"], border: 0, line: 64 },
  { step: [1, -1], names: ["down-left", "up-right"], border: 0, line: 128 },
];

/**
 * The cell a step away, or `null`.
 * @param {Puzzle} puzzle
 * @param {number} position
 * @param {number[]} step Rows down and columns right.
 */
export function beside(puzzle, position, [down, right]) {
  const [[row, col], { cols }] = [placeOf(puzzle, position), puzzle.board];
  const next = (row + down) * cols + col + right;
  return col + right >= 0 && col + right < cols && typeof puzzle.givens[next] === "number" ? next : null;
}

/**
 * The border or the line between two cells, or `null` if they can have none.
 * @param {Puzzle} puzzle
 * @param {Join} join
 * @param {number} one
 * @param {number | null} other
 * @returns {PenMark | null}
 */
export function markBetween(puzzle, join, one, other) {
  if (other === null) return null;
  const position = Math.min(one, other);
  const bit = WAYS.find(({ step }) => beside(puzzle, position, step) === Math.max(one, other))?.[join];
  return bit ? { position, bit } : null;
}

/**
 * Every mark that a cell could show, each with its words, such as "line up".
 * @param {Puzzle} puzzle
 * @param {number} position
 * @returns {(PenMark & { name: string })[]}
 */
export function marksAt(puzzle, position) {
  const joins = /** @type {Join[]} */ (["border", "line"]).flatMap((join) =>
    WAYS.flatMap(({ step, names }) =>
      [step, step.map((part) => -part)].flatMap((way, side) => {
        const mark = markBetween(puzzle, join, position, beside(puzzle, position, way));
        return mark ? { ...mark, name: `${join} ${names[side]}` } : [];
      }),
    ),
  );
  return [{ position, bit: SHADED, name: "shaded" }, { position, bit: UNSHADED, name: "unshaded" }, ...joins];
}

/**
 * A cell's bits with a mark made or rubbed out. A cell is never both shaded and unshaded.
 * @param {number} pen
 * @param {number} bit
 * @param {boolean} isOn
 */
export function withMark(pen, bit, isOn) {
  const rest = pen & ~(bit & (SHADED | UNSHADED) ? SHADED | UNSHADED : bit);
  return isOn ? rest | bit : rest;
}
