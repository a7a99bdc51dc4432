// One undo history for what is typed and what is drawn.

/** Keystrokes closer than this are undone together. */
const RUN_MS = 800;
const MOST_STATES = 500;

export class History {
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  #lastTyped = -Infinity;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {string} text
   * @param {number} [typedAt] The time in milliseconds, if it came from a keystroke.
   */
  record(text, typedAt) {
    const continuesRun = typedAt !== undefined && typedAt - this.#lastTyped < RUN_MS;
    if (!continuesRun) this.#past = [...this.#past.slice(1 - MOST_STATES), this.text];
    [this.text, this.#future, this.#lastTyped] = [text, [], typedAt ?? -Infinity];
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    [this.text, this.#lastTyped] = [text, -Infinity];
  }

  /** @returns {() => void} Comes back to the present, and leaves no trace of what was recorded since. */
  checkpoint() {
    const [text, past, future] = [this.text, [...this.#past], [...this.#future]];
    return () =>
      void ([this.text, this.#past, this.#future, this.#lastTyped] = [text, past, future, -Infinity]);
  }
}
