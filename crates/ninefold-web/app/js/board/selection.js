// Selecting cells by mouse, touch and keyboard.

import { neighbour, placeOf } from "./positions.js";

/** @import { Board } from "./board.js" */

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A drag ignores this much of a cell's rim, so that a diagonal stroke takes only its own cells. */
const DRAG_RIM = 0.15;
/** A quick drag reports points far apart, so the line between them is tried at this many pixels' distance. */
const DRAG_STEP = 4;

export class Selection {
  /** In the order in which they were selected. @type {number[]} */
  positions = [];
  /** The cell that takes the keyboard's focus. */
  cursor;
  #board;
  #onChange;
  #isPath;

  /**
   * @param {Board} board
   * @param {() => unknown} onChange
   * @param {() => boolean} [isPath] Whether a line is being drawn, which a step back shortens.
   */
  constructor(board, onChange, isPath = () => false) {
    this.#isPath = isPath;
    this.#board = board;
    this.#onChange = onChange;
    this.cursor = board.puzzle.givens.findIndex((given) => given !== null);
    board.grid.setAttribute("aria-multiselectable", "true");
    board.element.classList.add("selectable");
    board.cells[this.cursor].tabIndex = 0;
    board.grid.addEventListener("pointerdown", (event) => this.#press(event));
    board.grid.addEventListener(
      "keydown",
      (event) => !event.defaultPrevented && this.handleKey(event) && event.preventDefault(),
    );
    // Tab and screen readers arrive at a cell without a press.
    board.grid.addEventListener("focusin", ({ target }) => {
      const position = board.cells.indexOf(/** @type {HTMLElement} */ (target));
      if (position !== this.cursor || this.positions.length === 0) this.set([position]);
    });
  }

  /**
   * @param {number[]} positions
   * @param {number} [cursor] By default, the last of them.
   */
  set(positions, cursor = positions.at(-1) ?? this.cursor) {
    const { cells } = this.#board;
    for (const position of this.positions) cells[position].removeAttribute("aria-selected");
    this.positions = [...new Set(positions)];
    for (const position of this.positions) cells[position].setAttribute("aria-selected", "true");
    const former = this.cursor;
    this.cursor = cursor;
    cells[cursor].tabIndex = 0;
    if (positions.length > 0) cells[cursor].focus({ preventScroll: true });
    if (former !== cursor) cells[former].removeAttribute("tabindex");
    this.#onChange();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was one of the selection's.
   */
  handleKey({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const { puzzle, cells } = this.#board;
    const isCommand = ctrlKey || metaKey;
    const all = () => [...cells.keys()].filter((position) => puzzle.givens[position] !== null);
    const row = () => all().filter((each) => placeOf(puzzle, each)[0] === placeOf(puzzle, this.cursor)[0]);
    /** @param {number} position */
    const reach = (position) => {
      this.set(shiftKey || isCommand ? this.#extended(position) : [position], position);
      cells[position].scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    if (altKey) return false;
    else if (key in DIRECTIONS)
      reach(this.positions.length ? neighbour(puzzle, this.cursor, DIRECTIONS[key]) : this.cursor);
    else if (key === "Home") reach(row()[0]);
    else if (key === "End") reach(Math.max(...row()));
    else if (key === "a" && isCommand) this.set(all(), this.cursor);
    else if (key === "Escape" && this.positions.length > 0) this.set([]);
    else return false;
    return true;
  }

  /** @param {number} position */
  #extended(position) {
    const isBack = this.#isPath() && this.positions.at(-2) === position;
    return isBack ? this.positions.slice(0, -1) : [...this.positions, position];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const first = this.#board.positionAt(event);
    if (first === null || event.button !== 0 || !event.isPrimary || event.defaultPrevented) return;
    const before = { positions: this.positions, cursor: this.cursor };
    const isExtending = event.shiftKey || event.ctrlKey || event.metaKey;
    const isRemoving = isExtending && this.positions.includes(first);
    /** @param {number} position */
    const touch = (position) =>
      this.set(
        isRemoving ? this.positions.filter((each) => each !== position) : this.#extended(position),
        position,
      );
    if (isExtending) touch(first);
    else this.set([first]);

    const drag = new AbortController();
    const { signal } = drag;
    let last = event;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      // On a zoomed board a touch pans, but the browser sends a few moves before it cancels the pointer.
      if (move.pointerType === "touch" && this.#board.element.closest(".zoomed")) return;
      const positions = pointsBetween(last, move).map((point) => this.#board.positionAt(point, DRAG_RIM));
      for (const position of positions) if (position !== null && position !== this.cursor) touch(position);
      last = move;
    };
    // The touch turned out to be a pan or a pinch.
    const takeBack = () => {
      drag.abort();
      this.set(before.positions, before.cursor);
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", () => drag.abort(), { signal });
    addEventListener("pointercancel", takeBack, { signal });
    addEventListener("pointerdown", (other) => other.isPrimary || takeBack(), { signal });
  }
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
export function pointsBetween(from, to) {
  const [right, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const count = Math.ceil(Math.hypot(right, down) / DRAG_STEP);
  return Array.from({ length: count }, (_, index) => ({
    clientX: from.clientX + (right * (index + 1)) / count,
    clientY: from.clientY + (down * (index + 1)) / count,
  }));
}
