// Shading cells, and drawing borders and lines, by pointer and by keyboard. A stroke is one move.

import { pointsBetween } from "../board/selection.js";
import { SHADED, UNSHADED, beside, markBetween, withMark } from "../game/pen-marks.js";

/** @import { Board } from "../board/board.js" */
/** @import { PenMark } from "../game/pen-marks.js" */
/** @import { Player } from "./player.js" */
/** @typedef {"shade" | "border" | "line"} Tool */
/** @typedef {{ clientX: number, clientY: number }} Point */

/** @type {[Tool, string][]} */
export const TOOLS = [
  ["shade", "Shade"],
  ["border", "Border"],
  ["line", "Line"],
];

/** The diagonals lie as on a number pad. @type {Record<string, number[]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [-1, -1],
  PageUp: [-1, 1],
  End: [1, -1],
  PageDown: [1, 1],
};
const SIDES = Object.values(STEPS).slice(0, 4);
/** In cells: the rim that a drag ignores, and how near to the middle of a side it must pass to draw that border. */
const [RIM, NEAR] = [0.15, 0.27];

export class Pen {
  /** @type {Tool} */
  tool = "shade";
  #player;
  #board;
  /** The stroke under way. @type {PenMark[]} */
  #marks = [];

  /**
   * @param {Player} player
   * @param {Board} board
   */
  constructor(player, board) {
    this.#player = player;
    this.#board = board;
    // Both come before the selection, which leaves alone what the pen has taken.
    board.element.addEventListener("pointerdown", (event) => this.#isInHand && this.#press(event), true);
    board.element.addEventListener(
      "keydown",
      (event) => this.handleKey(event) && event.preventDefault(),
      true,
    );
  }

  /** Each position's bits, with the stroke under way. */
  get bits() {
    const bits = this.#player.session.game.cells.map(({ pen }) => pen);
    const { marks, isOn } = this.#effect(this.#marks);
    for (const { position, bit } of marks) bits[position] = withMark(bits[position], bit, isOn);
    return bits;
  }

  /**
   * Enter uses the tool on the selection, and Shift with an arrow draws from the cursor.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was one of the pen's.
   */
  handleKey({ key, shiftKey }) {
    const [{ selection }, { puzzle }, { tool }] = [this.#player, this.#board, this];
    if (!this.#isInHand || selection.positions.length === 0) return false;
    if (key === "Enter") this.#draw(this.#marksOn(selection.positions));
    else if (!shiftKey || !(key in STEPS) || tool === "shade") return false;
    else {
      const next = beside(puzzle, selection.cursor, STEPS[key]);
      this.#draw([markBetween(puzzle, tool, selection.cursor, next)]);
      if (tool === "line" && next !== null) selection.set([next]);
    }
    return true;
  }

  get #isInHand() {
    return this.#player.mode === "pen" && this.#player.session.isPlayable;
  }

  /**
   * The cells' shading, their outline, or the line through them in order.
   * @param {number[]} positions
   */
  #marksOn(positions) {
    const { puzzle } = this.#board;
    if (this.tool === "shade") return positions.map((position) => ({ position, bit: SHADED }));
    if (this.tool === "line")
      return positions.slice(1).map((to, at) => markBetween(puzzle, "line", positions[at], to));
    return positions.flatMap((position) =>
      SIDES.map((side) => beside(puzzle, position, side))
        .filter((next) => next !== null && !positions.includes(next))
        .map((next) => markBetween(puzzle, "border", position, next)),
    );
  }

  /**
   * A stroke's first mark decides whether it draws or rubs out. Shading goes from shaded to unshaded to neither.
   * @param {(PenMark | null)[]} stroke
   */
  #effect(stroke) {
    const marks = stroke.filter((mark) => mark !== null);
    const pen = marks.length > 0 ? this.#player.session.game.cells[marks[0].position].pen : 0;
    if (marks[0]?.bit !== SHADED) return { marks, isOn: !(pen & marks[0]?.bit) };
    const bit = pen & SHADED ? UNSHADED : SHADED;
    return { marks: marks.map((mark) => ({ ...mark, bit })), isOn: !(pen & UNSHADED) };
  }

  /** @param {(PenMark | null)[]} stroke */
  #draw(stroke) {
    const { marks, isOn } = this.#effect(stroke);
    this.#marks = [];
    this.#player.act((game) => game.draw(marks, isOn));
    this.#player.sayCursor();
  }

  /**
   * The border on the side of a cell that is nearest to a point, if its middle is within reach.
   * @param {Point} point
   * @param {number} reach
   */
  #borderAt(point, reach) {
    const position = this.#board.positionAt(point);
    if (position === null) return null;
    const { x, y, width, height } = this.#board.cells[position].getBoundingClientRect();
    const [down, right] = [(point.clientY - y) / height - 0.5, (point.clientX - x) / width - 0.5];
    const side = Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)];
    const isNear = Math.hypot(down - side[0] / 2, right - side[1] / 2) <= reach;
    const { puzzle } = this.#board;
    return isNear ? markBetween(puzzle, "border", position, beside(puzzle, position, side)) : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const first = this.#board.positionAt(event);
    if (first === null || event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    const [cells, drag] = [[first], new AbortController()];
    let last = event;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      // On a zoomed board a touch pans.
      if (move.pointerType === "touch" && this.#board.element.closest(".zoomed")) return;
      for (const point of pointsBetween(last, move)) {
        const [position, border] = [this.#board.positionAt(point, RIM), this.#borderAt(point, NEAR)];
        if (position !== null && position !== cells.at(-1)) cells.push(position);
        if (this.tool === "border" && border) this.#marks.push(border);
      }
      if (this.tool !== "border") this.#marks = this.#marksOn(cells).filter((mark) => mark !== null);
      last = move;
      this.#player.render();
    };
    const finish = () => {
      drag.abort();
      const tapped = this.tool === "border" ? [this.#borderAt(event, Infinity)] : this.#marksOn(cells);
      this.#player.selection.set(cells.slice(-1));
      this.#draw(this.#marks.length > 0 ? this.#marks : tapped);
    };
    const takeBack = () => {
      drag.abort();
      this.#marks = [];
      this.#player.render();
    };
    const { signal } = drag;
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", finish, { signal });
    addEventListener("pointercancel", takeBack, { signal });
    addEventListener("pointerdown", (other) => other.isPrimary || takeBack(), { signal });
  }
}
