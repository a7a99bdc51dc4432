// A large board in a frame of its own: pinch or a button enlarges it, and a finger then pans it.

import { iconButton } from "../shell/controls.js";
import { h, styled } from "../shell/dom.js";

/** A cell's side in pixels: what the button gives, which makes notes legible, and the most that a pinch does. */
const [LEGIBLE, LARGEST] = [48, 96];

export class Zoom {
  /** The board's width over the frame's. */
  #factor = 1;
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    this.element = h("div", { class: "viewport" }, board.element);
    this.button = board.shape.span > 12 && iconButton("zoom", "Enlarge the grid", () => this.#toggle());
    if (!this.button) return;
    this.button.ariaPressed = "false";
    this.element.classList.add("zoomable");
    this.element.addEventListener("scroll", () => this.#pinAxes());
    this.element.addEventListener("touchstart", (event) => this.#pinch(event), { passive: true });
  }

  /**
   * Pans to some cells: to their middle if they fit the frame, and otherwise to the first.
   * @param {Element[]} cells
   */
  reveal(cells) {
    if (this.#factor === 1 || cells.length === 0) return;
    const frame = this.element.getBoundingClientRect();
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const shift = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ extent) => {
      const starts = boxes.map((box) => box[axis]);
      const [least, most] = [Math.min(...starts), Math.max(...starts)];
      const start = most - least < frame[extent] ? (least + most) / 2 : starts[0];
      return start + boxes[0][extent] / 2 - frame[axis] - frame[extent] / 2;
    };
    this.element.scrollBy(shift("x", "width"), shift("y", "height"));
  }

  #toggle() {
    this.#scale(this.#factor > 1 ? 1 : Math.max(1.5, this.#factorFor(LEGIBLE)));
    this.reveal(this.#board.cells.filter((cell) => cell.tabIndex === 0));
  }

  /** @param {number} side */
  #factorFor(side) {
    return (side * this.#board.shape.span) / this.element.clientWidth;
  }

  /** @param {number} factor */
  #scale(factor) {
    this.#factor = factor;
    this.#board.element.style.width = `${100 * factor}%`;
    this.element.classList.toggle("zoomed", factor > 1);
    if (this.button) this.button.ariaPressed = String(factor > 1);
  }

  #pinAxes() {
    const { scrollLeft, scrollTop } = this.element;
    for (const axis of this.element.querySelectorAll("div.axis")) {
      styled(/** @type {HTMLElement} */ (axis), { "pan-x": `${scrollLeft}px`, "pan-y": `${scrollTop}px` });
    }
  }

  /**
   * Keeps the point of the board that was between two fingers between them.
   * @param {TouchEvent} event
   */
  #pinch({ touches }) {
    if (touches.length !== 2) return;
    const [start, factor, box] = [
      pinchOf(touches),
      this.#factor,
      this.#board.element.getBoundingClientRect(),
    ];
    const [across, down] = [(start.x - box.x) / box.width, (start.y - box.y) / box.height];
    const most = Math.max(1.5, this.#factorFor(LARGEST));
    const follow = (/** @type {TouchEvent} */ move) => {
      if (move.cancelable) move.preventDefault();
      const { x, y, spread } = pinchOf(move.touches);
      this.#scale(Math.min(most, Math.max(1, (factor * spread) / start.spread)));
      const now = this.#board.element.getBoundingClientRect();
      this.element.scrollBy(now.x + across * now.width - x, now.y + down * now.height - y);
    };
    const pinch = new AbortController();
    addEventListener("touchmove", follow, { signal: pinch.signal, passive: false });
    for (const end of ["touchend", "touchcancel"])
      addEventListener(end, () => pinch.abort(), { signal: pinch.signal });
  }
}

/** @param {TouchList} touches */
function pinchOf({ 0: a, 1: b }) {
  const spread = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
}
