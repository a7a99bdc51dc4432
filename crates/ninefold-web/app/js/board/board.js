// The board: the engine's drawing of the rules, under a grid of HTML cells that holds everything that
// changes. A move therefore shows at once, and a screen reader finds a real grid.

import { rangeOf, upTo } from "../game/digits.js";
import { fill, h, styled, svg } from "../shell/dom.js";
import { cellInWords, keypadShape, paintCell } from "./cell.js";
import { drawRules } from "./drawing.js";
import { linkArrow } from "./links.js";
import { placeOf, positionOf } from "./positions.js";

/** @import { Puzzle, Step } from "#api" */
/** @import { CellView } from "./cell.js" */

/** The shares of a cell that notes keep clear of: the top, and the other sides. */
const MARGINS = { plain: { top: 0.05, side: 0.05 }, caged: { top: 0.27, side: 0.1 } };

export class Board {
  /** The grid's cells by position, holes included. @type {HTMLElement[]} */
  cells;
  /** What each cell shows now, so that only changes are painted. @type {string[]} */
  #painted = [];
  #links;
  #margins = MARGINS.plain;
  /** The drawing's width over its height, and its width in cells. */
  shape = { ratio: 1, span: 1 };
  /** @type {string[][]} */
  #clues = [];
  /** @type {Set<number>} */
  #fogged = new Set();
  /** @type {Element[]} */
  #pictures = [];

  /**
   * A board that shows the puzzle's givens. It fills the width of its parent.
   * @param {Puzzle} puzzle
   * @param {AbortSignal} [signal]
   * @param {import("./drawing.js").DrawingOptions} [options]
   */
  static async of(puzzle, signal, options) {
    return new Board(puzzle, await drawRules(puzzle, signal, options));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Awaited<ReturnType<typeof drawRules>>} drawing
   */
  constructor(puzzle, drawing) {
    const { rows, cols } = puzzle.board;
    this.puzzle = puzzle;
    this.ruleCells = drawing.ruleCells;
    this.cells = puzzle.givens.map((given, position) =>
      given === null
        ? h("div", { "aria-hidden": "true" })
        : h("div", { role: "gridcell", "aria-colindex": (position % cols) + 1, "data-position": position }),
    );
    const row = (/** @type {number} */ n) =>
      h("div", { role: "row" }, this.cells.slice((n - 1) * cols, n * cols));
    const rowsWithCells = upTo(rows).map(row).map(hideIfEmpty);
    this.grid = h(
      "div",
      { role: "grid", class: "cells", "aria-label": "Sudoku grid", "aria-colcount": cols },
      rowsWithCells,
    );
    this.#links = svg("svg", { class: "links", viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" });
    const keypad = keypadShape(puzzle.digits);
    const layers = [axis("down", rows), axis("across", cols), this.grid, this.#links];
    /** In it, the shapes of a rule carry the rule's index in `data-rule`. */
    this.element = styled(h("div", { class: `board ${rangeOf(puzzle).highest > 9 ? "wide" : ""}` }, layers), {
      rows,
      cols,
      "keypad-rows": keypad.rows,
      "keypad-cols": keypad.cols,
    });
    this.redraw(puzzle, drawing);
    this.show(gridViews(puzzle, puzzle.givens));
  }

  /**
   * Takes other rules, or another light, for the same cells. They keep the focus, and change at the next `show`.
   * @param {Puzzle} puzzle
   * @param {Awaited<ReturnType<typeof drawRules>>} drawing
   */
  redraw(puzzle, { pictures, frame, clues, fogged, ruleCells }) {
    const isCaged = puzzle.rules.some(({ type }) => type === "cage" || type === "sum");
    [this.puzzle, this.ruleCells, this.#clues, this.#fogged] = [puzzle, ruleCells, clues, fogged];
    [this.#margins, this.#painted] = [isCaged ? MARGINS.caged : MARGINS.plain, []];
    for (const picture of this.#pictures) picture.remove();
    this.element.prepend(...(this.#pictures = pictures));
    styled(this.element, { ...frame, "clear-top": this.#margins.top, "clear-side": this.#margins.side });
    this.shape = { ratio: frame.width / frame.height, span: frame.width };
  }

  /**
   * @param {CellView[]} views By position.
   * @param {{ symbols?: string, links?: Step["links"] }} [options]
   */
  show(views, { symbols = "digits", links = [] } = {}) {
    const { puzzle } = this;
    const look = { symbols, range: rangeOf(puzzle) };
    views.forEach((whole, position) => {
      const view = this.#fogged.has(position) ? inFog(whole) : whole;
      const signature = symbols + JSON.stringify(view);
      if (puzzle.givens[position] === null || this.#painted[position] === signature) return;
      this.#painted[position] = signature;
      const [row, col] = placeOf(puzzle, position);
      const label = [
        `Row ${row + 1}, column ${col + 1}: ${cellInWords(view, look)}`,
        ...this.#clues[position],
      ];
      paintCell(this.cells[position], view, look);
      this.cells[position].setAttribute("aria-label", label.join("; "));
    });
    const centre = (/** @type {string} */ cell, /** @type {number} */ digit) =>
      this.#candidateAt(cell, digit);
    fill(
      this.#links,
      links.map((link) => linkArrow(link, centre)),
    );
  }

  /**
   * The position of the cell at a point of the window, or `null`.
   * @param {{ clientX: number, clientY: number }} point
   * @param {number} [rim] The share of each side of a cell that does not count.
   */
  positionAt({ clientX, clientY }, rim = 0) {
    const [box, { rows, cols }] = [this.grid.getBoundingClientRect(), this.puzzle.board];
    const [y, x] = [((clientY - box.top) / box.height) * rows, ((clientX - box.left) / box.width) * cols];
    const isInside = y >= 0 && y < rows && x >= 0 && x < cols;
    const isOnRim = [x, y].some((along) => Math.abs((along % 1) - 0.5) > 0.5 - rim);
    const position = Math.floor(y) * cols + Math.floor(x);
    return isInside && !isOnRim && this.puzzle.givens[position] !== null ? position : null;
  }

  /**
   * Where a candidate is drawn, in cells from the board's top left corner.
   * @param {string} cell
   * @param {number} digit
   */
  #candidateAt(cell, digit) {
    const index = rangeOf(this.puzzle).index(digit);
    const [row, col] = placeOf(this.puzzle, positionOf(this.puzzle, cell));
    const [{ rows, cols }, { top, side }] = [keypadShape(this.puzzle.digits), this.#margins];
    return {
      x: col + side + ((((index - 1) % cols) + 0.5) / cols) * (1 - 2 * side),
      y: row + top + ((Math.ceil(index / cols) - 0.5) / rows) * (1 - top - side),
    };
  }
}

/**
 * The numbers of the rows or of the columns, which show while the board has the class `numbered`.
 * @param {"down" | "across"} direction
 * @param {number} count
 */
function axis(direction, count) {
  const numbers = upTo(count).map((number) => h("span", {}, String(number)));
  return h("div", { class: `axis ${direction}`, "aria-hidden": "true" }, numbers);
}

/**
 * A view of a cell in fog, which never shows a given.
 * @param {CellView} view
 * @returns {CellView}
 */
function inFog({ digit, flags = [], ...rest }) {
  const shown = flags.includes("given") ? { flags: ["fogged"] } : { digit, flags: [...flags, "fogged"] };
  return { ...rest, ...shown };
}

/** @param {HTMLElement} row A row of holes keeps its height, but is no row of the grid. */
function hideIfEmpty(row) {
  if (!row.querySelector("[role=gridcell]")) row.setAttribute("aria-hidden", "true");
  return row;
}

/**
 * Views of a grid's digits and, if given, of each position's candidates.
 * @param {Puzzle} puzzle
 * @param {(number | null)[]} grid
 * @param {(number[] | null)[]} [candidates]
 * @returns {(CellView & { flags: string[], roles: Record<number, string> })[]}
 */
export function gridViews(puzzle, grid, candidates = []) {
  const { blank, isDigit } = rangeOf(puzzle);
  return grid.map((digit, position) => ({
    digit: digit ?? blank,
    candidates: candidates[position] ?? [],
    flags: isDigit(puzzle.givens[position]) ? ["given"] : [],
    roles: {},
  }));
}
