// A part of a panel that follows the puzzle.

import { fill, h } from "../shell/dom.js";

/** An element that is filled again only when what it shows has changed, and then keeps the focus. */
export class Region {
  #shown = "";

  /** @param {string} look */
  constructor(look) {
    this.element = h("div", { class: look });
  }

  /**
   * @param {unknown} state
   * @param {() => import("../shell/dom.js").Child[]} build
   */
  show(state, build) {
    if (JSON.stringify(state) === this.#shown) return;
    this.#shown = JSON.stringify(state);
    const controls = () => [...this.element.querySelectorAll("button, input, select")];
    const focused = controls().findIndex((each) => each === document.activeElement);
    fill(this.element, build());
    const heir = controls()[Math.min(focused, controls().length - 1)];
    if (heir instanceof HTMLElement) heir.focus();
  }

  /** @param {string} value Of the radio button that is on. */
  check(value) {
    for (const radio of this.element.querySelectorAll("input")) radio.checked = radio.value === value;
  }
}
