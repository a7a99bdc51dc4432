// The drawn side of the inspector: the board, its selection, and what is lit or marked on it.

import { Board, gridViews } from "../board/board.js";
import { positionOf } from "../board/positions.js";
import { Selection } from "../board/selection.js";
import { Latest, retrying } from "../engine/client.js";
import { fill, h, styled } from "../shell/dom.js";

/** @import { Puzzle } from "#api" */
/** @import { Marks } from "./findings.js" */
/** @typedef {{ clientX: number, clientY: number }} Point */
/** @typedef {{ rule?: number, position?: number }} Spot */

/** @param {Puzzle} puzzle All that the engine's drawing depends on: not the digits, which the cells show. */
const artworkOf = (puzzle) =>
  JSON.stringify({ ...puzzle, meta: 0, givens: puzzle.givens.map((given) => given === null) });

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
  /** Settles when the stroke under way ends. */
  #stroke = Promise.resolve();
  #drawings;
  #listeners;

  /**
   * @param {{ onPoint: (spot: Spot) => unknown, onSelect: () => unknown, onStroke: (end: PointerEvent) => unknown, isPath: () => boolean }} listeners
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
    element.addEventListener("pointerdown", (event) => event.button === 0 && this.#followStroke());
  }

  /** The selected cells, in the order of the stroke. */
  get positions() {
    return this.#drawn?.selection.positions ?? [];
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
    const board = await retrying(() => Board.of(puzzle, signal), signal);
    await this.#stroke;
    if (!signal.aborted) this.#mount(board, artwork);
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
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
    return { position, rule: this.#shapeAt(point) ?? this.ruleOn(position, (rule) => rule.type !== "edge") };
  }

  /**
   * The positions that a rule lists.
   * @param {import("#api").Rule} rule
   */
  cellsOf(rule) {
    return (this.#puzzle && this.#drawn?.board.ruleCells.namedBy(this.#puzzle, rule)) ?? [];
  }

  /**
   * The narrowest rule that holds in a cell.
   * @param {number | undefined} position
   * @param {(rule: import("#api").Rule) => boolean} [isWanted]
   */
  ruleOn(position, isWanted = () => true) {
    const [puzzle, board] = [this.#puzzle, this.#drawn?.board];
    if (!puzzle || !board || position === undefined) return undefined;
    const reaches = puzzle.rules.map((rule, index) => ({
      index,
      reach: isWanted(rule) ? board.ruleCells.reachOf(puzzle, rule) : [],
    }));
    const holding = reaches.filter(({ reach }) => reach.includes(position));
    return holding.sort((a, b) => a.reach.length - b.reach.length)[0]?.index;
  }

  /**
   * The cell at a point, and its neighbour across the nearest side.
   * @param {Point} point
   */
  pairAt({ clientX, clientY }) {
    const board = this.#drawn?.board;
    const position = board?.positionAt({ clientX, clientY }) ?? null;
    if (!board || position === null) return [];
    const { x, y, width } = board.cells[position].getBoundingClientRect();
    const [right, down] = [clientX - x - width / 2, clientY - y - width / 2];
    const beyond =
      Math.abs(right) > Math.abs(down)
        ? { clientX: clientX + Math.sign(right) * width, clientY }
        : { clientX, clientY: clientY + Math.sign(down) * width };
    return [position, board.positionAt(beyond)].filter((each) => each !== null);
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

  #followStroke() {
    const stroke = new AbortController();
    this.#stroke = new Promise((resolve) => stroke.signal.addEventListener("abort", () => resolve()));
    const end = (/** @type {PointerEvent} */ event) => {
      stroke.abort();
      if (event.type === "pointerup") this.#listeners.onStroke(event);
    };
    addEventListener("pointerup", end, { signal: stroke.signal });
    addEventListener("pointercancel", end, { signal: stroke.signal });
  }

  /**
   * @param {Board} board
   * @param {string} artwork
   */
  #mount(board, artwork) {
    const hadFocus = this.element.contains(document.activeElement);
    const kept = this.positions.filter((position) => typeof board.puzzle.givens[position] === "number");
    const selection = new Selection(
      board,
      () => board.element.isConnected && this.#listeners.onSelect(),
      this.#listeners.isPath,
    );
    // Before the board is in the page, where selecting would take the focus from the text.
    selection.set(kept);
    [this.#drawn, this.#isCurrent] = [{ board, selection, artwork }, true];
    board.element.classList.add("numbered");
    fill(styled(this.element, board.shape), board.element);
    if (hadFocus) board.cells[selection.cursor].focus({ preventScroll: true });
    this.#paint();
  }

  #paint() {
    const [puzzle, board] = [this.#puzzle, this.#drawn?.board];
    if (!puzzle || board?.cells.length !== puzzle.givens.length) return;
    const { candidates, spare, conflict, solution } = this.#marks;
    const marks = candidates ?? pencilMarks(puzzle);
    const views = gridViews(puzzle, solution ?? puzzle.givens, marks);
    const litRule = puzzle.rules[this.#lit.rule ?? -1];
    const flagged = {
      lit: litRule ? board.ruleCells.reachOf(puzzle, litRule) : [],
      pointed: this.#lit.position === undefined ? [] : [this.#lit.position],
      spare: (spare?.givens ?? []).map((cell) => positionOf(puzzle, cell)),
      conflict: [
        ...(conflict?.givens ?? []).map((cell) => positionOf(puzzle, cell)),
        ...(conflict?.rules ?? []).flatMap((index) => this.cellsOf(puzzle.rules[index])),
      ],
    };
    for (const [flag, positions] of Object.entries(flagged)) {
      for (const position of new Set(positions)) views[position]?.flags.push(flag);
    }
    board.show(views);
    for (const group of this.element.querySelectorAll("[data-rule]")) {
      const index = this.#isCurrent ? Number(group.getAttribute("data-rule")) : -1;
      group.classList.toggle("lit", index === this.#lit.rule);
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
