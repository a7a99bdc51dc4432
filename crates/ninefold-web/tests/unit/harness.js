// What the unit tests share: a small game, and storage in memory.

import { newSave } from "../../app/js/game/save.js";

const SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

/**
 * A 4×4 whose top two rows are empty.
 * @param {Partial<import("../../app/js/game/save.js").Save>} [changes]
 */
export function smallSave(changes = {}) {
  const givens = SOLUTION.map((digit, position) => (position < 8 ? 0 : digit));
  const puzzle = {
    format: "sudoku-puzzle",
    format_version: 1,
    board: { rows: 4, cols: 4 },
    digits: 4,
    givens,
    rules: [],
  };
  const facts = { fingerprint: "small", variant: "Sudoku", band: 0, daily: null };
  return { ...newSave({ puzzle, status: "unique", solution: SOLUTION, ...facts }), ...changes };
}

export class MemoryStorage {
  /** @type {Map<string, string>} */
  items = new Map();
  isFull = false;

  get length() {
    return this.items.size;
  }

  key = (/** @type {number} */ index) => [...this.items.keys()][index] ?? null;
  getItem = (/** @type {string} */ key) => this.items.get(key) ?? null;
  removeItem = (/** @type {string} */ key) => void this.items.delete(key);

  /**
   * @param {string} key
   * @param {string} text
   */
  setItem(key, text) {
    if (this.isFull) throw new DOMException("full", "QuotaExceededError");
    this.items.set(key, text);
  }
}
