// One tool for each gesture of the engine's table of kinds: how a stroke becomes a clue's cells, and how it reshapes them.

import { isCell, joined, moved, nameAt, namesIn, pairOf, rectangle, sorted, stepBetween } from "./cells.js";

/** @import { KindRow, Puzzle } from "#api" */
/** @import { Pair } from "./cells.js" */

/**
 * A row of the engine's table, or a kind of drawing.
 * @typedef {Omit<KindRow, "gesture"> & { gesture: KindRow["gesture"] | "trace" | "spot" }} Kind
 */

/**
 * The cells in the order in which they were picked. A pointer adds where it went down and came up, as a row and a
 * column in which cells' centres are whole.
 * @typedef {{ cells: string[], from?: Pair, to?: Pair }} Stroke
 */

/** @typedef {{ puzzle: Puzzle, kind: Kind, names: string[] }} Setting `names` are those of a custom rule's cells. */

/**
 * A clue's shape is the values of its kind's `cell_keys`. A tool throws a `Misdrawn` for a stroke that it cannot use.
 * @typedef {object} Tool
 * @property {string} title The heading of its kinds in the palette.
 * @property {string} help
 * @property {(stroke: Stroke, setting: Setting) => any[]} draw
 * @property {(shape: any[], cells: string[]) => any[]} [redraw] Where one stroke is not the whole shape.
 * @property {(shape: any[], cells: string[], setting: Setting) => any[]} [add]
 * @property {(shape: any[], cells: string[], setting: Setting) => any[]} [remove]
 * @property {(shape: any[]) => string[]} [cells] Where the shape does not name them.
 * @property {boolean} [isTapped] Whether one click places it.
 * @property {boolean} [usesMargin] Whether it may be placed from beside the grid.
 * @property {boolean} [isPath] Whether going back over a stroke shortens it.
 */

export class Misdrawn extends Error {}

/** By side, the step into the grid. */
const INWARD = { top: [1, 0], bottom: [-1, 0], left: [0, 1], right: [0, -1] };
/** In cells: a shorter drag is a click. */
const LEAST_DRAG = 0.6;
const BY_KEYS = "Or use Shift and the arrows, then Enter.";

/**
 * @param {string[]} list
 * @param {string[]} cells
 */
const without = (list, cells) => list.filter((cell) => !cells.includes(cell));

/**
 * @param {string[]} cells
 * @param {number} [least]
 */
function enough(cells, least = 2) {
  if (cells.length < least) throw new Misdrawn(`This clue needs at least ${least} cells.`);
  return cells;
}

/** @param {string[]} cells */
const links = (cells) => cells.slice(1).map((cell, at) => [cells[at], cell]);

/** @type {Tool["remove"]} */
const fromList = ([list, ...rest], cells) => [without(list, cells), ...rest];

/** @param {string} name The point that a drawing has for a cell's centre. */
const centreOf = (name) => pairOf(name).map((along) => along - 0.5);

/** @param {Pair} point */
const cellUnder = (point) => nameAt(point.map((along) => Math.floor(along) + 1));

/**
 * Joins a stroke to the end of a path that is nearer to it.
 * @param {string[]} path
 * @param {string[]} cells
 */
function lengthened(path, cells) {
  const gap = (/** @type {string} */ end) => Math.hypot(...stepBetween(end, cells[0]));
  return joined(
    gap(path[0]) < gap(path[path.length - 1]) ? [...cells.toReversed(), ...path] : [...path, ...cells],
  );
}

/**
 * A stroke from the bulb is a new shaft, and one from a shaft lengthens it or branches off. Any other widens the bulb.
 * @param {[string[], string[][]]} arrow
 * @param {string[]} cells
 */
function branched([bulb, shafts], cells) {
  const [first, ...rest] = joined(cells);
  if (bulb.includes(first)) return [bulb, [...shafts, enough(without(rest, bulb), 1)]];
  const trunk = shafts.find((shaft) => shaft.includes(first));
  if (!trunk) return [sorted([...bulb, ...cells]), shafts];
  const branch = [...trunk.slice(0, trunk.indexOf(first) + 1), ...enough(rest, 1)];
  return [bulb, [...shafts.filter((shaft) => shaft !== trunk || trunk.at(-1) !== first), branch]];
}

/**
 * The cell of a click, and its neighbour across the nearest side.
 * @param {Stroke} stroke
 */
function pairUnder({ cells, to }) {
  if (cells.length !== 1 || !to) return cells;
  const [down, right] = moved(to, pairOf(cells[0]), -1);
  const step = Math.abs(right) > Math.abs(down) ? [0, Math.sign(right)] : [Math.sign(down) || 1, 0];
  return [cells[0], nameAt(moved(pairOf(cells[0]), step))];
}

/**
 * Where an outside clue may start and which way it may run, the likeliest first.
 * @param {Stroke} stroke
 * @param {boolean} maySlant
 * @returns {{ first: Pair, step: Pair }[]}
 */
function aimsOf({ cells, from, to }, maySlant) {
  const steps = rectangle([0, 0], [3, 3])
    .map((name) => moved(pairOf(name), [-1, -1]))
    .filter(([down, right]) => (down || right) && (maySlant || !down || !right));
  const towards = (/** @type {Pair} */ way) => {
    const cosine = (/** @type {Pair} */ step) => (step[0] * way[0] + step[1] * way[1]) / Math.hypot(...step);
    return steps.toSorted((a, b) => cosine(b) - cosine(a));
  };
  const isSlanted = (/** @type {Pair} */ step) => step.every(Boolean) === maySlant;
  if (cells.length > 1)
    return [{ first: pairOf(cells[0]), step: stepBetween(cells[0], cells[cells.length - 1]).map(Math.sign) }];
  if (cells.length === 1) {
    const [first, way] = [pairOf(cells[0]), to ? moved(pairOf(cells[0]), to, -1) : [1, 0.5]];
    return towards(way)
      .filter(isSlanted)
      .map((step) => ({ first, step }));
  }
  if (!from || !to) return [];
  const [slot, drag] = [from.map(Math.round), moved(to, from, -1)];
  const ways =
    Math.hypot(...drag) > LEAST_DRAG
      ? towards(drag).slice(0, 1)
      : towards(moved(from, slot, -1)).filter(isSlanted);
  return ways.map((step) => ({ first: moved(slot, step), step }));
}

/**
 * @param {Stroke} stroke
 * @param {Setting} setting
 */
function rayOf(stroke, { puzzle, kind }) {
  for (const { first, step } of aimsOf(stroke, kind.gesture === "diagonal")) {
    const hasRoom = (/** @type {Pair} */ inward) =>
      inward[0] * step[0] + inward[1] * step[1] === 1 && !isCell(puzzle, moved(first, inward, -1));
    const [side] = Object.entries(INWARD).find(([, inward]) => hasRoom(inward)) ?? [];
    const cells = [];
    for (let at = first; isCell(puzzle, at); at = moved(at, step)) cells.push(nameAt(at));
    if (side && cells.length > 0) return [cells.slice(0, kind.takes), side];
  }
  throw new Misdrawn("An outside clue starts beside the grid, or in a cell on its rim, and runs inward.");
}

/**
 * Each name takes one cell, and the last takes the rest.
 * @param {string[]} names
 * @param {string[]} cells
 */
export function named(names, cells) {
  enough(cells, names.length);
  const share = (/** @type {number} */ at) => cells.slice(at, at + 1 < names.length ? at + 1 : undefined);
  return Object.fromEntries(names.map((name, at) => [name, share(at)]));
}

/** @type {Omit<Tool, "help">} */
const OUTSIDE = {
  title: "Outside the grid",
  draw: rayOf,
  add: ([list, side], cells) => [joined([list[0], cells[cells.length - 1]]), side],
  remove: ([list, side], cells) => [before(list, cells), side],
  isTapped: true,
  usesMargin: true,
};

/**
 * @param {string[]} list
 * @param {string[]} cells The list ends at the first of them.
 */
function before(list, cells) {
  const cut = list.findIndex((cell) => cells.includes(cell));
  return cut < 0 ? list : list.slice(0, cut);
}

/** In the order of the palette. @type {Record<Kind["gesture"], Tool>} */
export const TOOLS = {
  cells: {
    title: "Cages, regions and marks",
    help: `Drag over its cells. ${BY_KEYS}`,
    draw: ({ cells }, { kind }) => [sorted(enough(cells, kind.takes ?? 1))],
    add: ([list], cells) => [sorted([...list, ...cells])],
    remove: fromList,
  },
  path: {
    title: "Lines and arrows",
    help: `Drag from its first cell to its last. ${BY_KEYS}`,
    draw: ({ cells }) => [joined(enough(cells))],
    add: ([path], cells) => [lengthened(path, cells)],
    remove: ([path], cells) => [without(path, cells).length > 1 ? joined(without(path, cells)) : []],
    isPath: true,
  },
  arrow: {
    title: "Lines and arrows",
    help: `Drag from the bulb to the tip. ${BY_KEYS} Add gives it more shafts, or a wider bulb.`,
    draw: ({ cells }) => [cells.slice(0, 1), [joined(enough(cells)).slice(1)]],
    add: ([bulb, shafts], cells) => branched([bulb, shafts], cells),
    remove: ([bulb, shafts], cells) => [
      without(bulb, cells),
      shafts.map((/** @type {string[]} */ shaft) => before(shaft, cells)).filter(isFilled),
    ],
    isPath: true,
  },
  edge: {
    title: "Between cells",
    help: "Click near the side that two cells share, in the first of them. Or select both, then Enter.",
    draw(stroke, { puzzle }) {
      const pair = pairUnder(stroke);
      const isPair = pair.length === 2 && Math.hypot(...stepBetween(pair[0], pair[1])) === 1;
      if (isPair && isCell(puzzle, pairOf(pair[1]))) return [pair];
      throw new Misdrawn("This clue lies between two cells that share a side.");
    },
    isTapped: true,
  },
  corner: {
    title: "Between cells",
    help: "Click the point where four cells meet. Or select the top left one, then Enter.",
    draw({ cells, to }, { puzzle }) {
      const least = (/** @type {number} */ axis) => Math.min(...cells.map((cell) => pairOf(cell)[axis]));
      const block = rectangle(cells.length === 1 && to ? to.map(Math.floor) : [least(0), least(1)], [2, 2]);
      if (block.every((cell) => isCell(puzzle, pairOf(cell)))) return [block];
      throw new Misdrawn("This clue lies where four cells meet.");
    },
    isTapped: true,
  },
  ray: { ...OUTSIDE, help: "Click beside a row or a column. Or select its first two cells, then Enter." },
  diagonal: {
    ...OUTSIDE,
    help: "Drag from beside the grid along the diagonal. Or select from its first cell to its next, then Enter.",
  },
  switch: { title: "The whole grid", help: "It holds on the whole grid.", draw: () => [] },
  sequence: {
    title: "Cells in order, and groups",
    help: `Drag over its cells in order. ${BY_KEYS}`,
    draw: ({ cells }, { kind }) => [enough(cells, kind.takes ?? 1)],
    add: ([list], cells) => [[...list, ...without(cells, list)]],
    remove: fromList,
    isPath: true,
  },
  groups: {
    title: "Cells in order, and groups",
    help: `Drag over each group in turn. ${BY_KEYS}`,
    draw: ({ cells }) => [[cells]],
    // The group that the stroke starts in, or else the last.
    redraw: ([lists], cells) => [
      lists.with(
        lists.findIndex((/** @type {string[]} */ list) => list.includes(cells[0])),
        cells,
      ),
    ],
    add: ([lists], cells) => [[...lists, cells]],
    remove: ([lists], cells) => [
      lists.map((/** @type {string[]} */ list) => without(list, cells)).filter(isFilled),
    ],
    isPath: true,
  },
  source: {
    title: "Cells in order, and groups",
    help: `Drag from the cell that it speaks of over the others. ${BY_KEYS}`,
    draw: ({ cells }) => [cells[0], enough(cells).slice(1)],
    add: ([source, list], cells) => [source, [...list, ...without(cells, [source, ...list])]],
    remove: ([source, list], cells) => [source, without(list, cells)],
    isPath: true,
  },
  pairs: {
    title: "Cells in order, and groups",
    help: `Drag from cell to cell: each step is a pair. ${BY_KEYS}`,
    draw: ({ cells }) => [links(enough(cells))],
    add: ([pairs], cells) => [[...pairs, ...links(enough(cells))]],
    remove: ([pairs], cells) => [
      pairs.filter((/** @type {string[]} */ pair) => without(pair, cells).length === 2),
    ],
    isPath: true,
  },
  stamp: {
    title: "A rule of your own",
    help: `Write the rule, then drag over its cells in the order of their names. ${BY_KEYS}`,
    draw: ({ cells }, { names }) => [named(names, cells)],
    add: ([lists], cells, { names }) => [named(names, [...namesIn(lists), ...cells])],
    isPath: true,
  },
  origin: {
    title: "Grids",
    help: "Click its top left cell. Or select that, then Enter. The board grows to hold it.",
    draw: ({ cells }) => [cells[0]],
    isTapped: true,
  },
  trace: {
    title: "Drawings",
    help: `Drag through the cells. ${BY_KEYS} A drawing is no rule.`,
    draw: ({ cells }) => [enough(cells).map(centreOf)],
    add: ([points], cells) => [[...points, ...cells.map(centreOf)]],
    remove: ([points], cells) => [
      points.filter((/** @type {Pair} */ point) => !cells.includes(cellUnder(point))),
    ],
    cells: ([points]) => (Array.isArray(points) ? points.filter(Array.isArray).map(cellUnder) : []),
    isPath: true,
  },
  spot: {
    title: "Drawings",
    help: "Click a cell or the margin, or drag over the cells that it lies between. Or select them, then Enter.",
    draw({ cells, to = [] }) {
      const points = cells.length > 0 ? cells.map(centreOf) : [to.map((along) => Math.round(along) - 0.5)];
      const middle = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
      return [[0, 1].map((axis) => middle(points.map((point) => point[axis])))];
    },
    cells: ([centre]) => (Array.isArray(centre) ? [cellUnder(centre)] : []),
    isTapped: true,
    usesMargin: true,
  },
};

/** @param {unknown[]} list */
function isFilled(list) {
  return list.length > 0;
}
