// From figures typed on the grid to a given, or to a clue's number.

/** A figure that comes later than this begins a new number. */
const PAUSE_MS = 2500;

export class Figures {
  #typed = "";
  #lastAt = -Infinity;

  reset() {
    this.#typed = "";
  }

  /**
   * Adds a figure to those before it, unless that would pass `most`: then it begins a new number.
   * @param {number} figure
   * @param {number} most
   * @returns {string} All the figures that stand.
   */
  type(figure, most) {
    const now = performance.now();
    const joins = now - this.#lastAt < PAUSE_MS && Number(this.#typed + figure) <= most;
    [this.#typed, this.#lastAt] = [(joins ? this.#typed : "") + figure, now];
    return this.#typed;
  }
}
