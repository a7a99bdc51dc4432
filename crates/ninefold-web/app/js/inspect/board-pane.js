// The drawn side of the inspector: the board, its selection, and what is lit or marked on it.

import { Board, gridViews } from "../board/board.js";
import { drawRules } from "../board/drawing.js";
import { nameOf, positionOf } from "../board/positions.js";
import { Selection } from "../board/selection.js";
import { Latest, retrying } from "../engine/client.js";
import { rangeOf } from "../game/digits.js";
import { fill, h, styled } from "../shell/dom.js";
import { isCell, moved, pairOf, rectangle } from "./cells.js";

/** @import { Puzzle } from "#api" */
/** @import { Marks } from "./findings.js" */
/** @import { Stroke } from "./gestures.js" */
/** @typedef {{ clientX: number, clientY: number }} Point */
/** @typedef {{ rule?: number, position?: number }} Spot */

/** @param {Puzzle} puzzle All that the engine's drawing depends on: not the digits, which the cells show. */
const artworkOf = (puzzle) =>
  JSON.stringify({ ...puzzle, meta: 0, givens: puzzle.givens.map((given) => given === null) });

/** @param {Puzzle} puzzle All that its board's cells depend on. While that stays, so do the focus and the selection. */
const cellsKeyOf = ({ board, digits, lowest_digit, givens }) =>
  JSON.stringify([board, digits, lowest_digit, givens.map((given) => given === null)]);

export class BoardPane {
  element = h("div", { class: "board-frame" });
  /** @type {{ board: Board, selection: Selection, artwork: string } | null} */
  #drawn = null;
  /** The latest puzzle, which the drawing may lag behind. @type {Puzzle | null} */
  #puzzle = null;
  #isCurrent = false;
  /** @type {Marks} */
  #marks = {};
  /** @type {Spot} */
  #lit = {};
  /** The clue that is being changed. @type {{ rule?: number, cells: string[] }} */
  #chosen = { cells: [] };
  /** Settles when the stroke under way ends. */
  #stroke = Promise.resolve();
  #drawings;
  #listeners;

  /**
   * @param {{ onPoint: (spot: Spot) => unknown, onSelect: () => unknown, onStroke: (stroke: Stroke, spot: Spot) => unknown, isPath: () => boolean }} listeners
   * @param {AbortSignal} signal
   */
  constructor(listeners, signal) {
    this.#listeners = listeners;
    this.#drawings = new Latest(signal);
    const { element } = this;
    element.addEventListener(
      "pointermove",
      (event) => event.buttons || listeners.onPoint(this.spotAt(event)),
    );
    element.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && listeners.onPoint({}),
    );
    element.addEventListener("pointerdown", (event) => event.button === 0 && this.#followStroke(event));
  }

  /** The selected cells, in the order of the stroke. */
  get positions() {
    return this.#drawn?.selection.positions ?? [];
  }

  /** The same by name, as far as the puzzle still has them. */
  get cells() {
    const [puzzle, board] = [this.#puzzle, this.#drawn?.board];
    const names = board ? this.positions.map((position) => nameOf(board.puzzle, position)) : [];
    return names.filter((name) => puzzle && isCell(puzzle, pairOf(name)));
  }

  /** @param {boolean} isWanted Whether there is room beside the grid, to point at outside clues. */
  set hasMargin(isWanted) {
    this.element.classList.toggle("with-margin", isWanted);
  }

  focus() {
    this.#drawn?.board.cells[this.#drawn.selection.cursor].focus({ preventScroll: true });
  }

  /** Leaves only the last cell of a stroke selected, ready for the next. */
  collapseSelection() {
    this.#drawn?.selection.set(this.positions.slice(-1));
  }

  /**
   * Shows the digits at once, and the rules when the engine has drawn them.
   * @param {Puzzle} puzzle
   */
  async show(puzzle) {
    const [artwork, signal] = [artworkOf(puzzle), this.#drawings.next()];
    [this.#puzzle, this.#isCurrent] = [puzzle, artwork === this.#drawn?.artwork];
    this.#paint();
    if (this.#isCurrent) return;
    const drawing = await retrying(() => drawRules(puzzle, signal, { fog: false }), signal);
    await this.#stroke;
    if (signal.aborted) return;
    if (!this.#drawn || cellsKeyOf(this.#drawn.board.puzzle) !== cellsKeyOf(puzzle))
      this.#mount(new Board(puzzle, drawing));
    if (!this.#drawn) return;
    this.#drawn.board.redraw(puzzle, drawing);
    [this.#drawn.artwork, this.#isCurrent] = [artwork, true];
    styled(this.element, this.#drawn.board.shape);
    this.#paint();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#paint();
  }

  /** @param {{ rule?: number, cells: string[] }} chosen */
  single(chosen) {
    this.#chosen = chosen;
    this.#paint();
  }

  /** @param {Spot} spot */
  light(spot) {
    this.#lit = spot;
    this.#paint();
  }

  /**
   * The cell at a point, and the rule drawn there or else the narrowest that holds in the cell.
   * @param {Point} point
   * @returns {Spot}
   */
  spotAt(point) {
    const position = this.#drawn?.board.positionAt(point) ?? undefined;
    const isBroad = (/** @type {number} */ index) => this.#puzzle?.rules[index].type !== "edge";
    return { position, rule: this.#shapeAt(point) ?? this.rulesOn(position).find(isBroad) };
  }

  /**
   * The positions that a rule lists.
   * @param {import("#api").Rule} rule
   */
  cellsOf(rule) {
    return (this.#puzzle && this.#drawn?.board.ruleCells.namedBy(this.#puzzle, rule)) ?? [];
  }

  /**
   * The rules that hold in a cell, the narrowest first.
   * @param {number | undefined} position
   */
  rulesOn(position) {
    const [puzzle, board] = [this.#puzzle, this.#drawn?.board];
    if (!puzzle || !board || position === undefined) return [];
    const reaches = puzzle.rules.map((rule, index) => ({
      index,
      reach: board.ruleCells.reachOf(puzzle, rule),
    }));
    const holding = reaches.filter(({ reach }) => reach.includes(position));
    return holding.sort((a, b) => a.reach.length - b.reach.length).map(({ index }) => index);
  }

  /**
   * A point as a row and a column, in which cells' centres are whole.
   * @param {Point} point
   */
  #placeAt({ clientX, clientY }) {
    const board = this.#drawn?.board;
    if (!board) return undefined;
    const { x, y, width } = board.grid.getBoundingClientRect();
    const side = width / board.puzzle.board.cols;
    return [(clientY - y) / side + 0.5, (clientX - x) / side + 0.5];
  }

  /** @param {Point} point */
  #shapeAt({ clientX, clientY }) {
    if (!this.#isCurrent) return undefined;
    // Dots and outside clues are small, and on a layer that takes no pointer.
    const isUnder = (/** @type {Element} */ shape) => {
      const { left, right, top, bottom } = shape.getBoundingClientRect();
      return clientX >= left - 2 && clientX <= right + 2 && clientY >= top - 2 && clientY <= bottom + 2;
    };
    const shapes = [
      ...[...this.element.querySelectorAll(".nf-clues [data-rule] > *")].filter(isUnder),
      ...document.elementsFromPoint(clientX, clientY),
    ];
    const group = shapes.map((shape) => shape.closest(".board-frame [data-rule]")).find(Boolean);
    return group ? Number(group.getAttribute("data-rule")) : undefined;
  }

  /** @param {PointerEvent} start */
  #followStroke(start) {
    const [from, isInside] = [this.#placeAt(start), this.spotAt(start).position !== undefined];
    const stroke = new AbortController();
    this.#stroke = new Promise((resolve) => stroke.signal.addEventListener("abort", () => resolve()));
    const end = (/** @type {PointerEvent} */ event) => {
      stroke.abort();
      if (event.type !== "pointerup" || event.shiftKey || event.ctrlKey || event.metaKey) return;
      // The keys that follow a click in the margin are meant for the grid.
      if (!isInside) this.focus();
      this.#listeners.onStroke(
        { cells: isInside ? this.cells : [], from, to: this.#placeAt(event) },
        this.spotAt(event),
      );
    };
    addEventListener("pointerup", end, { signal: stroke.signal });
    addEventListener("pointercancel", end, { signal: stroke.signal });
  }

  /** @param {Board} board */
  #mount(board) {
    const hadFocus = this.element.contains(document.activeElement);
    const kept = this.cells.map((name) => positionOf(board.puzzle, name));
    const selection = new Selection(
      board,
      () => board.element.isConnected && this.#listeners.onSelect(),
      this.#listeners.isPath,
    );
    // Before the board is in the page, where selecting would take the focus from the text.
    selection.set(kept);
    this.#drawn = { board, selection, artwork: "" };
    board.element.classList.add("numbered");
    board.element.append(slotsBeside(board.puzzle));
    fill(this.element, board.element);
    if (hadFocus) this.focus();
  }

  #paint() {
    const [puzzle, board] = [this.#puzzle, this.#drawn?.board];
    this.element.dataset.current = String(this.#isCurrent);
    if (!puzzle || board?.cells.length !== puzzle.givens.length) return;
    const { candidates, spare, conflict, suspects, grid, focus = [], offered = [] } = this.#marks;
    const at = (/** @type {string} */ name) => positionOf(puzzle, name);
    const entries = puzzle.givens.map((given, position) =>
      given === rangeOf(puzzle).blank ? (grid?.[position] ?? given) : given,
    );
    for (const { cell, digit } of offered) entries[at(cell)] = digit;
    const views = gridViews(puzzle, entries, candidates ?? pencilMarks(puzzle));
    const cellsIn = (/** @type {import("#api").Clues | undefined} */ clues) => [
      ...(clues?.givens ?? []).map(at),
      ...(clues?.rules ?? []).flatMap((index) => this.cellsOf(puzzle.rules[index])),
    ];
    const litRule = puzzle.rules[this.#lit.rule ?? -1];
    const flagged = {
      lit: litRule ? board.ruleCells.reachOf(puzzle, litRule) : [],
      pointed: this.#lit.position === undefined ? [] : [this.#lit.position],
      spare: (spare?.givens ?? []).map(at),
      conflict: cellsIn(conflict),
      suspect: cellsIn(suspects),
      focus: focus.map(at),
      placed: offered.map(({ cell }) => at(cell)),
      picked: this.#chosen.cells.filter((name) => isCell(puzzle, pairOf(name))).map(at),
    };
    for (const [flag, positions] of Object.entries(flagged)) {
      for (const position of new Set(positions)) views[position]?.flags.push(flag);
    }
    board.show(views);
    for (const group of this.element.querySelectorAll("[data-rule]")) {
      const index = this.#isCurrent ? Number(group.getAttribute("data-rule")) : -1;
      group.classList.toggle("lit", index === this.#lit.rule);
      group.classList.toggle("chosen", index === this.#chosen.rule);
      group.classList.toggle("suspect", suspects?.rules.includes(index) ?? false);
      group.classList.toggle("spare", spare?.rules.includes(index) ?? false);
    }
  }
}

/**
 * The document's own `candidates`, by position.
 * @param {Puzzle & { candidates?: Record<string, number[]> }} puzzle
 */
function pencilMarks(puzzle) {
  /** @type {number[][]} */
  const marks = [];
  for (const [cell, digits] of Object.entries(puzzle.candidates ?? {}))
    marks[positionOf(puzzle, cell)] = digits;
  return marks;
}

/**
 * A ring at each place beside the grid where an outside clue may stand.
 * @param {Puzzle} puzzle
 */
function slotsBeside(puzzle) {
  const steps = [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ];
  const slots = rectangle([0, 0], [puzzle.board.rows + 2, puzzle.board.cols + 2])
    .map(pairOf)
    .filter((place) => !isCell(puzzle, place) && steps.some((step) => isCell(puzzle, moved(place, step))));
  return h(
    "div",
    { class: "slots" },
    slots.map(([row, col]) => styled(h("i"), { row, col })),
  );
}
