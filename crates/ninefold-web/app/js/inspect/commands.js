// Commands on a puzzle's givens and clues. Each gives a new document, and leaves the old one as it was.

import { rangeOf } from "../game/digits.js";
import { sorted } from "./cells.js";
import { isSame } from "./edits.js";
import { TOOLS } from "./gestures.js";
import { blankOf, cellsOf, kindIn, listOf, shapeOf, withShape } from "./kinds.js";
import { isGrid, originOf, withGrid, withLooseBoxes } from "./layout.js";

/** @import { Puzzle, Rule } from "#api" */
/** @import { Kind } from "./gestures.js" */
/** @import { Clue } from "./kinds.js" */
/** @typedef {"rules" | "decorations"} List */
/** @typedef {{ puzzle: Puzzle, clue?: Clue }} Placed The new document, and the clue as it stands there. */

/**
 * @param {Puzzle} puzzle
 * @param {List} list
 * @returns {Clue[]}
 */
export const cluesIn = (puzzle, list) => /** @type {Clue[]} */ (puzzle[list] ?? []);

/**
 * @param {Puzzle} puzzle
 * @param {number[]} positions
 * @param {number | null} digit `null` empties the cells.
 * @returns {Puzzle}
 */
export function withGivens(puzzle, positions, digit) {
  const entry = digit ?? rangeOf(puzzle).blank;
  return { ...puzzle, givens: puzzle.givens.map((given, at) => (positions.includes(at) ? entry : given)) };
}

/**
 * @param {Puzzle} puzzle
 * @param {List} list
 * @param {Clue | undefined} old Without one, the fresh clue goes last.
 * @param {Clue | undefined} fresh Without one, the old clue is removed.
 * @returns {Puzzle}
 */
export function replaced(puzzle, list, old, fresh) {
  const clues = cluesIn(puzzle, list);
  const after = clues.toSpliced(old ? clues.indexOf(old) : clues.length, 1, ...(fresh ? [fresh] : []));
  return { ...puzzle, [list]: after.length === 0 && list === "decorations" ? undefined : after };
}

/**
 * @param {Puzzle} puzzle
 * @param {Kind} kind
 * @param {Kind[]} kinds
 */
export const cluesOfKind = (puzzle, kind, kinds) =>
  cluesIn(puzzle, listOf(kind)).filter((clue) => kindIn(kinds, listOf(kind), clue)?.key === kind.key);

/**
 * Puts a clue in place of another, or last, with all that follows from that: it takes its cells from neighbours that
 * may not share them, and brings the rule and the version of the format that it needs. A clue with no cell left goes.
 * @param {Puzzle} puzzle
 * @param {{ kind: Kind, kinds: Kind[] }} sort
 * @param {Clue} clue
 * @param {Clue} [old]
 * @returns {Placed}
 */
export function put(puzzle, { kind, kinds }, clue, old) {
  const list = listOf(kind);
  if (shapeOf(kind, clue).some((part) => isSame(part, [])))
    return { puzzle: replaced(puzzle, list, old, undefined) };
  puzzle = { ...puzzle, format_version: Math.max(puzzle.format_version, kind.version) };
  const needed = kinds.find(({ key }) => key === kind.needs);
  if (needed && cluesOfKind(puzzle, needed, kinds).length === 0) {
    const origin = puzzle.rules.filter(isGrid).map(originOf)[0] ?? "r1c1";
    puzzle = put(
      puzzle,
      { kind: needed, kinds },
      withShape(needed, blankOf(needed, puzzle), [origin]),
    ).puzzle;
  }
  if (kind.gesture === "origin" && !(old && originOf(/** @type {Rule} */ (old)) === clue.origin)) {
    return {
      puzzle: withGrid(old ? replaced(puzzle, list, old, undefined) : puzzle, /** @type {Rule} */ (clue)),
      clue,
    };
  }
  if (tiles(kind)) {
    const taken = cellsOf(kind, clue);
    for (const other of cluesOfKind(puzzle, kind, kinds).filter((each) => each !== old)) {
      const cells = cellsOf(kind, other).filter((cell) => !taken.includes(cell));
      if (cells.length === cellsOf(kind, other).length || isSame(cellsOf(kind, old ?? {}), taken)) continue;
      puzzle = replaced(puzzle, list, other, cells.length > 0 ? withShape(kind, other, [cells]) : undefined);
    }
  }
  return { puzzle: replaced(puzzle, list, old, clue), clue };
}

/** @param {Kind} kind Whether two of them would be unreadable on one cell, as cages and boxes are. */
const tiles = ({ gesture, look }) => gesture === "cells" && (look === "borders" || look === "outline");

/**
 * Places a clue that was just drawn. What it is drawn over is changed, and not stacked on.
 * @param {Puzzle} puzzle
 * @param {{ kind: Kind, kinds: Kind[] }} sort
 * @param {Clue} clue
 * @param {string[]} stroke
 * @returns {Placed}
 */
export function drawn(puzzle, sort, clue, stroke) {
  const { kind, kinds } = sort;
  if (kind.type === "box") puzzle = withLooseBoxes(puzzle);
  const [cells, others] = [cellsOf(kind, clue), cluesOfKind(puzzle, kind, kinds)];
  if (tiles(kind)) {
    const shared = (/** @type {Clue} */ other) => cellsOf(kind, other).filter((cell) => cells.includes(cell));
    const start = others.find((other) => shared(other).includes(stroke[0]));
    // A box is painted outward from within. A cage is redrawn, and keeps its total.
    if (kind.look === "borders")
      return put(
        puzzle,
        sort,
        start ? withShape(kind, start, [sorted([...cellsOf(kind, start), ...cells])]) : clue,
        start,
      );
    const old = start ?? others.find((other) => 2 * shared(other).length >= cellsOf(kind, other).length);
    return put(puzzle, sort, old ? withShape(kind, old, [cells]) : clue, old);
  }
  const old = overlaid(puzzle, sort, clue);
  const isAlike = old && isSame(withShape(kind, old, []), withShape(kind, clue, []));
  // The same mark again removes it. One that points, and so has no parameter, may be turned round.
  if (isAlike && kind.look === "marks" && kind.gesture === "cells") {
    return {
      puzzle: put(
        puzzle,
        sort,
        withShape(kind, old, [cellsOf(kind, old).filter((cell) => !cells.includes(cell))]),
        old,
      ).puzzle,
    };
  }
  const isRepeat =
    isAlike &&
    isTapped(kind) &&
    kind.gesture !== "origin" &&
    (kind.parameters.length > 0 || isSame(old, clue));
  return isRepeat ? { puzzle: replaced(puzzle, listOf(kind), old, undefined) } : put(puzzle, sort, clue, old);
}

/** @param {Kind} kind Whether one click places it. */
export const isTapped = ({ gesture, look, takes }) => TOOLS[gesture].isTapped ?? (look === "marks" && !takes);

/**
 * The clue of its kind that a new one is drawn over.
 * @param {Puzzle} puzzle
 * @param {{ kind: Kind, kinds: Kind[] }} sort
 * @param {Clue} clue
 */
export function overlaid(puzzle, { kind, kinds }, clue) {
  const [cells, others] = [cellsOf(kind, clue), cluesOfKind(puzzle, kind, kinds)];
  if (kind.look === "marks" && kind.gesture === "cells" && cells.length === 1) {
    return others.find((other) => cellsOf(kind, other).includes(cells[0]));
  }
  const place = (/** @type {Clue} */ each) =>
    listOf(kind) === "rules" ? [sorted(cellsOf(kind, each)), each.side, each.holds] : shapeOf(kind, each);
  return cells.length > 0 ? others.find((other) => isSame(place(other), place(clue))) : undefined;
}
