// A game in play, as an event log: the position is never stored, but rebuilt by replaying the moves not undone.

import { has, withDigit } from "./digits.js";
import { isOnTime } from "./statistics.js";

/** @import { Grid, Hint } from "#api" */
/** @import { Change, Save } from "./save.js" */

/**
 * What the player has put in a cell. `struck` is the set of automatic notes that they have removed.
 * @typedef {{ digit: number, corner: number, centre: number, struck: number, colours: number }} Marks
 */

/** @type {Readonly<Marks>} */
const BLANK = { digit: 0, corner: 0, centre: 0, struck: 0, colours: 0 };

const MOST_ANCESTORS = 100;

export class Game {
  /** @type {Readonly<Marks>[]} */
  cells = [];
  #isStamped = false;

  /** @param {Save} save The game changes it in place. */
  constructor(save) {
    this.save = save;
    this.#goTo(save.done);
  }

  /**
   * The givens and the player's digits together.
   * @returns {Grid}
   */
  get grid() {
    if (this.save.finished && this.save.solution) return this.save.solution;
    return this.save.puzzle.givens.map((given, position) =>
      given === 0 ? this.cells[position].digit : given,
    );
  }

  /** The positions of the entries that differ from the solution, if there is one solution. */
  get wrong() {
    const { solution } = this.save;
    return this.cells.flatMap(({ digit }, at) => (solution && digit && digit !== solution[at] ? [at] : []));
  }

  get canUndo() {
    return this.save.done > 0;
  }

  get canRedo() {
    return this.save.done < this.save.moves.length;
  }

  /**
   * Enters a digit, or removes it if all the cells have it. A wrong digit counts as one mistake.
   * @param {number[]} positions
   * @param {number} digit
   * @param {number[][]} [peers] If given, the digit leaves the notes of the cells that see it.
   */
  enter(positions, digit, peers) {
    const open = positions.filter((position) => this.save.puzzle.givens[position] === 0);
    const changed = open.filter((position) => this.cells[position].digit !== digit);
    if (changed.length === 0) return this.#move(open, () => ({ digit: 0 }));
    const seeing = new Set(changed.flatMap((position) => peers?.[position] ?? []));
    this.#move([...seeing, ...changed], ({ corner, centre }, position) =>
      changed.includes(position)
        ? { digit }
        : { corner: withDigit(corner, digit, false), centre: withDigit(centre, digit, false) },
    );
    if (this.wrong.some((position) => changed.includes(position))) this.save.mistakes++;
  }

  /**
   * Adds a note or a colour, or removes it if all the cells have it. Only colours go in filled cells.
   * @param {Exclude<keyof Marks, "digit">} kind
   * @param {number[]} positions
   * @param {number} digit
   */
  toggle(kind, positions, digit) {
    const { grid } = this;
    const targets = positions.filter((position) => kind === "colours" || grid[position] === 0);
    const isAdding = targets.some((position) => !has(this.cells[position][kind], digit));
    this.#move(targets, (marks) => ({ [kind]: withDigit(marks[kind], digit, isAdding) }));
  }

  /**
   * Takes the digits, or else the kind of notes on show, or else the colours.
   * @param {number[]} positions
   */
  erase(positions) {
    const before = this.save.done;
    const notes = this.save.auto_notes ? { struck: 0 } : { corner: 0, centre: 0 };
    for (const erasure of [{ digit: 0 }, notes, { colours: 0 }]) {
      if (this.save.done === before) this.#move(positions, () => erasure);
    }
  }

  /** Clears the board in one move. The time, the mistakes and the hints stand. */
  restart() {
    this.#move([...this.cells.keys()], () => BLANK);
  }

  undo() {
    if (this.canUndo) this.#goTo(this.save.done - 1);
  }

  redo() {
    if (this.canRedo) this.#apply(this.save.moves[this.save.done++]);
  }

  /** How many moves have been made since no entry was wrong. */
  get movesSinceSound() {
    const { moves, done, solution } = this.save;
    const wrong = new Set();
    let count = 0;
    for (const move of moves.slice(0, done)) {
      for (const [position, digit] of move) {
        if (solution && digit && digit !== solution[position]) wrong.add(position);
        else wrong.delete(position);
      }
      count = wrong.size === 0 ? 0 : count + 1;
    }
    return count;
  }

  /** Undoes moves until no entry is wrong. */
  rewind() {
    this.#goTo(this.save.done - this.movesSinceSound);
  }

  /** Takes out the wrong entries in one move, and leaves all else. */
  eraseWrong() {
    this.#move(this.wrong, () => ({ digit: 0 }));
  }

  /**
   * Counts a hint, unless an earlier one gave away the same.
   * @param {Pick<Hint, "mistakes" | "steps">} hint
   */
  payFor({ mistakes, steps }) {
    const placements = steps.flatMap((step) => step.placements);
    const gist = String(mistakes ? this.wrong.map((at) => `${at}≠${this.cells[at].digit}`) : placements);
    const { paid_hints = [], hints } = this.save;
    if (!paid_hints.includes(gist))
      Object.assign(this.save, { paid_hints: [...paid_hints, gist], hints: hints + 1 });
  }

  /**
   * Stamps a change strictly later than the state before it, so that other tabs can tell it is new. It also records
   * the state that play began from as an ancestor: an export may hold that state, and after undoing, the moves
   * alone would not show the descent.
   */
  stamp() {
    const { ancestors = [], updated } = this.save;
    if (!this.#isStamped) this.save.ancestors = [...ancestors, updated].slice(-MOST_ANCESTORS);
    this.#isStamped = true;
    delete this.save.unasked;
    this.save.updated = Math.max(Date.now(), updated + 1);
  }

  /** Ends the game on the present grid. The moves go, so that a long history stays small. */
  finish() {
    Object.assign(this.save, { solution: this.grid, finished: Date.now(), moves: [] });
    delete this.save.paid_hints;
    // Settled now, since the player may later be in another time zone.
    if (this.save.daily) this.save.on_time = isOnTime(this.save);
    this.#goTo(0);
  }

  /**
   * Makes one move of all the edits that change something.
   * @param {number[]} positions
   * @param {(marks: Marks, position: number) => Partial<Marks>} edit
   */
  #move(positions, edit) {
    if (this.save.finished) return;
    const move = [...new Set(positions)].flatMap((position) => {
      const before = this.cells[position];
      const after = changeOf(position, { ...before, ...edit(before, position) });
      return String(after) === String(changeOf(position, before)) ? [] : [after];
    });
    if (move.length === 0) return;
    this.save.moves.splice(this.save.done, Infinity, move);
    this.redo();
  }

  /** @param {number} done */
  #goTo(done) {
    this.cells = this.save.puzzle.givens.map(() => BLANK);
    this.save.done = done;
    for (const move of this.save.moves.slice(0, done)) this.#apply(move);
  }

  /** @param {Change[]} move */
  #apply(move) {
    for (const [position, digit, corner, centre, struck, colours] of move) {
      this.cells[position] = { digit, corner, centre, struck, colours };
    }
  }
}

/**
 * @param {number} position
 * @param {Marks} marks
 * @returns {Change}
 */
function changeOf(position, { digit, corner, centre, struck, colours }) {
  return [position, digit, corner, centre, struck, colours];
}
