// From cells in the order of a stroke to the rule that the stroke draws.

import { nameOf, placeOf } from "../board/positions.js";
import { strokeOf } from "../board/rule-cells.js";
import { upTo } from "../game/digits.js";

/** @import { KindRow, Puzzle, Rule } from "#api" */

/**
 * A rule that lacks only its cells.
 * @typedef {{ label: string, rule: Rule, gesture: KindRow["gesture"], version: number }} Stamp
 */

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * The lines, and then the arrow. A file may leave a default out only with nine digits.
 * @param {KindRow[]} kinds The engine's, for this many digits.
 * @param {number} digits
 * @returns {Stamp[]}
 */
export function lineStamps(kinds, digits) {
  const drawn = ["path", "arrow"].flatMap((wanted) => kinds.filter(({ gesture }) => gesture === wanted));
  return drawn.map(({ type, kind, noun, parameters, gesture, version }) => {
    const defaults = digits === 9 ? [] : parameters.map((each) => [each.key, each.default]);
    const rule = { type, kind, ...Object.fromEntries(defaults) };
    return { label: capitalised(noun.replace(/ line$/, "")), rule, gesture, version };
  });
}

/**
 * The marks between two cells that need no number: one for each choice that a kind has.
 * @param {KindRow[]} kinds
 * @returns {Stamp[]}
 */
export function dotStamps(kinds) {
  const edges = kinds.filter(({ gesture }) => gesture === "edge");
  return edges.flatMap(({ type, kind, parameters: [parameter], gesture, version }) => {
    if (!parameter) return [{ label: capitalised(kind ?? type), rule: { type, kind }, gesture, version }];
    return (parameter.choices ?? []).map((value) => {
      return { label: capitalised(value), rule: { type, kind, [parameter.key]: value }, gesture, version };
    });
  });
}

/**
 * A stroke redraws the cage in which it starts, or else one that it half covers, and takes its cells from any other.
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @returns {{ cage: Rule, index?: number, trimmed: [number, Rule][] }} `index`: of the cage that is redrawn.
 */
export function cageOn(puzzle, positions) {
  const names = (/** @type {number[]} */ cells) => cells.map((each) => nameOf(puzzle, each));
  const touched = puzzle.rules.flatMap((rule, index) => {
    const cells = rule.type === "cage" ? strokeOf(puzzle, rule) : [];
    const left = cells.filter((each) => !positions.includes(each));
    return left.length < cells.length ? [{ rule, index, cells, left }] : [];
  });
  const redrawn =
    touched.find(({ cells }) => cells.includes(positions[0])) ??
    touched.find(({ cells, left }) => 2 * left.length <= cells.length);
  return {
    cage: { type: "cage", ...redrawn?.rule, cells: names(positions.toSorted((a, b) => a - b)) },
    index: redrawn?.index,
    trimmed: touched
      .filter((each) => each !== redrawn)
      .map(({ rule, index, left }) => [index, { ...rule, cells: names(left) }]),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @param {Stamp} stamp
 * @returns {Rule}
 */
export function lineOn(puzzle, positions, { rule, gesture }) {
  const cells = joined(puzzle, positions).map((each) => nameOf(puzzle, each));
  if (gesture === "arrow") return { ...rule, bulb: cells.slice(0, 1), lines: [cells.slice(1)] };
  return { ...rule, cells };
}

/**
 * Puts in the cells between those that were picked apart, with Shift and a click.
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
 * @param {Stamp} stamp
 * @returns {Rule | null}
 */
export function dotOn(puzzle, positions, { rule }) {
  if (positions.length !== 2 || Math.hypot(...offset(puzzle, positions[0], positions[1])) !== 1) return null;
  return { ...rule, cells: positions.map((each) => nameOf(puzzle, each)) };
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
