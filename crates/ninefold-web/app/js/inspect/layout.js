// Commands on the board itself: its size, its holes, its digits, its grids and their boxes.

import { rangeOf, upTo } from "../game/digits.js";
import { entryAt, isCell, moved, nameAt, namesIn, pairOf, rectangle } from "./cells.js";

/** @import { Puzzle, Rule } from "#api" */
/** @import { Pair } from "./cells.js" */

const HOUSES = ["row", "column", "box"];

/**
 * The corners of each arrangement's grids, from the size of a grid and of a box.
 * @type {Record<string, (size: number, box: Pair) => Pair[]>}
 */
export const ARRANGEMENTS = {
  "One grid": () => [[0, 0]],
  Twodoku: (size, [height, width]) => [
    [0, 0],
    [size - height, size - width],
  ],
  Butterfly: (_, [height, width]) => [
    [0, 0],
    [0, width],
    [height, 0],
    [height, width],
  ],
  Samurai(size, [height, width]) {
    const [down, right] = [size - height, size - width];
    return [
      [0, 0],
      [0, 2 * right],
      [down, right],
      [2 * down, 0],
      [2 * down, 2 * right],
    ];
  },
};

/**
 * Each height and width of a box, the squarest first.
 * @param {number} digits
 */
export function boxShapes(digits) {
  const shapes = upTo(digits).flatMap((height) => (digits % height ? [] : [[height, digits / height]]));
  return shapes.sort((a, b) => Math.abs(a[0] - a[1]) - Math.abs(b[0] - b[1]));
}

/** @param {Rule} rule Whether it states the rows and columns of a square. */
export const isGrid = ({ type }) => ["grid", "box_grid", "chaos"].includes(type);

/** @param {Rule} grid */
export const originOf = ({ origin = "r1c1" }) => String(origin);

/**
 * @param {Puzzle} puzzle
 * @param {Rule} grid
 */
export const squareOf = ({ digits }, grid) => rectangle(pairOf(originOf(grid)), [digits, digits]);

/**
 * An empty grid with the squarest boxes that fit.
 * @param {number} size
 * @returns {Puzzle}
 */
export function blankPuzzle(size) {
  return {
    format: "sudoku-puzzle",
    format_version: 1,
    meta: { title: "Untitled" },
    board: { rows: size, cols: size },
    digits: size,
    givens: Array(size * size).fill(0),
    rules: [{ type: "box_grid", box: boxShapes(size)[0], origin: "r1c1" }],
  };
}

/**
 * A board of another size or with other holes. What stood on a cell that is gone goes with it.
 * @param {Puzzle} puzzle
 * @param {Pair} size
 * @param {(name: string) => boolean} hasCell
 * @returns {Puzzle}
 */
export function reshaped(puzzle, [rows, cols], hasCell) {
  const [digits, empty] = [rangeOf(puzzle).all, rangeOf(puzzle).blank];
  const givens = rectangle([1, 1], [rows, cols]).map((name) => {
    const given = entryAt(puzzle, pairOf(name)) ?? empty;
    return hasCell(name) ? (digits.includes(given) ? given : empty) : null;
  });
  const after = { ...puzzle, board: { rows, cols }, givens, solution: undefined };
  const isThere = (/** @type {string} */ name) => isCell(after, pairOf(name));
  const fits = (/** @type {Rule} */ rule) =>
    (isGrid(rule) ? squareOf(after, rule) : namesIn(rule)).every(isThere);
  /** @type {<T>(byCell?: Record<string, T>) => Record<string, T> | undefined} */
  const kept = (byCell) =>
    byCell && Object.fromEntries(Object.entries(byCell).filter(([name]) => isThere(name)));
  const layers = Object.entries(puzzle.layers ?? {}).map(([name, layer]) => [
    name,
    { ...Object(layer), given: kept(Object(layer).given) },
  ]);
  return {
    ...after,
    rules: puzzle.rules.filter(fits),
    candidates: kept(puzzle.candidates),
    placed: kept(puzzle.placed),
    layers: puzzle.layers && Object.fromEntries(layers),
  };
}

/**
 * New rows and columns have cells, and holes stay.
 * @param {Puzzle} puzzle
 * @param {Pair} size
 */
export function resized(puzzle, size) {
  const { rows, cols } = puzzle.board;
  const isNew = (/** @type {Pair} */ [row, col]) => row > rows || col > cols;
  return reshaped(puzzle, size, (name) => isNew(pairOf(name)) || isCell(puzzle, pairOf(name)));
}

/**
 * @param {Puzzle} puzzle
 * @param {string[]} cells
 */
export function withHoles(puzzle, cells) {
  const { rows, cols } = puzzle.board;
  return reshaped(puzzle, [rows, cols], (name) => isCell(puzzle, pairOf(name)) && !cells.includes(name));
}

/**
 * Grows the board, and fills its holes, as far as some cells need.
 * @param {Puzzle} puzzle
 * @param {string[]} cells
 */
export function withCells(puzzle, cells) {
  if (cells.every((name) => isCell(puzzle, pairOf(name)))) return puzzle;
  const reach = (/** @type {number} */ least, /** @type {number} */ axis) =>
    Math.max(least, ...cells.map((name) => pairOf(name)[axis]));
  const [size, wanted] = [[puzzle.board.rows, puzzle.board.cols].map(reach), new Set(cells)];
  return reshaped(puzzle, size, (name) => wanted.has(name) || isCell(puzzle, pairOf(name)));
}

/**
 * Lays the board out afresh, and keeps the clues that still fit.
 * @param {Puzzle} puzzle
 * @param {number} digits
 * @param {string} arrangement
 */
export function arranged(puzzle, digits, arrangement) {
  const [box] = boxShapes(digits);
  const grids = ARRANGEMENTS[arrangement](digits, box).map((corner) => {
    const origin = nameAt(moved(corner, [1, 1]));
    return box[0] > 1 ? { type: "box_grid", box, origin } : { type: "grid", origin };
  });
  const clues = puzzle.rules.filter((rule) => !isGrid(rule) && !HOUSES.includes(rule.type));
  const bare = { ...puzzle, digits, rules: [...grids, ...clues] };
  const cells = new Set(grids.flatMap((grid) => squareOf(bare, grid)));
  const size = [0, 1].map((axis) => Math.max(...[...cells].map((name) => pairOf(name)[axis])));
  return reshaped(bare, size, (name) => cells.has(name));
}

/**
 * The name of the arrangement that the grids are in, if it has one.
 * @param {Puzzle} puzzle
 */
export function arrangementOf({ digits, rules }) {
  const origins = String(rules.filter(isGrid).map(originOf).sort());
  const originsOf = (/** @type {string} */ name) =>
    ARRANGEMENTS[name](digits, boxShapes(digits)[0]).map((corner) => nameAt(moved(corner, [1, 1])));
  return Object.keys(ARRANGEMENTS).find((name) => String(originsOf(name).sort()) === origins);
}

/**
 * Counts from another digit. The givens move with it.
 * @param {Puzzle} puzzle
 * @param {number} lowest
 * @returns {Puzzle}
 */
export function countingFrom(puzzle, lowest) {
  const [shift, lowest_digit] = [lowest - rangeOf(puzzle).lowest, lowest === 1 ? undefined : lowest];
  const shifted = (/** @type {number | null} */ given) =>
    given === rangeOf(puzzle).blank
      ? rangeOf({ ...puzzle, lowest_digit }).blank
      : given === null
        ? null
        : given + shift;
  /** @type {(byCell?: Record<string, any>) => any} */
  const each = (byCell) =>
    byCell &&
    JSON.parse(JSON.stringify(byCell), (_, value) => (typeof value === "number" ? value + shift : value));
  const [givens, candidates, placed] = [
    puzzle.givens.map(shifted),
    each(puzzle.candidates),
    each(puzzle.placed),
  ];
  return { ...puzzle, format_version: 2, lowest_digit, givens, candidates, placed, solution: undefined };
}

/**
 * States regular boxes one by one, so that their borders can be moved.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function withLooseBoxes(puzzle) {
  const stated = new Set();
  /** @type {(rule: Rule) => Rule[]} */
  const loosened = (rule) => {
    if (rule.type !== "box_grid") return [rule];
    const [origin, [height, width]] = [originOf(rule), /** @type {Pair} */ (rule.box)];
    const boxes = rectangle([0, 0], [width, height])
      .map((at) =>
        rectangle(moved(pairOf(origin), [pairOf(at)[0] * height, pairOf(at)[1] * width]), [height, width]),
      )
      .filter((cells) => !stated.has(String(cells)) && stated.add(String(cells)));
    return [{ type: "grid", origin }, ...boxes.map((cells) => ({ type: "box", cells }))];
  };
  return { ...puzzle, rules: puzzle.rules.flatMap(loosened) };
}

/**
 * More digits than a row has cells, or fewer again. Only a square of as many cells as digits is a grid, so its rows and
 * columns are stated one by one.
 * @param {Puzzle} puzzle
 * @param {number} digits
 */
export function withDigitCount(puzzle, digits) {
  const side = puzzle.digits;
  /** @type {(rule: Rule) => Rule[]} */
  const stated = (rule) => {
    if (rule.type !== "grid") return [rule];
    const line = (/** @type {Pair} */ step, /** @type {Pair} */ size) =>
      upTo(side).map((at) => rectangle(moved(pairOf(originOf(rule)), step, at - 1), size));
    return [
      ...line([1, 0], [1, side]).map((cells) => ({ type: "row", cells })),
      ...line([0, 1], [side, 1]).map((cells) => ({ type: "column", cells })),
    ];
  };
  return resized({ ...puzzle, digits, rules: withLooseBoxes(puzzle).rules.flatMap(stated) }, [
    puzzle.board.rows,
    puzzle.board.cols,
  ]);
}

/**
 * Puts a grid on the board. It replaces one at the same place, and that one's boxes unless it is bare.
 * @param {Puzzle} puzzle
 * @param {Rule} grid
 * @returns {Puzzle}
 */
export function withGrid(puzzle, grid) {
  const square = squareOf(puzzle, grid);
  const isOwnBox = (/** @type {Rule} */ { type, cells = [] }) =>
    type === "box" && grid.type !== "grid" && cells.every((cell) => square.includes(cell));
  const grown = withCells(puzzle, square);
  const rules = grown.rules.filter((rule) => !isOwnBox(rule));
  const index = rules.findIndex((rule) => isGrid(rule) && originOf(rule) === originOf(grid));
  return { ...grown, rules: index < 0 ? [...rules, grid] : rules.with(index, grid) };
}
