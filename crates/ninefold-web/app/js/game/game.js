// A game in play, as an event log: the position is never stored, but rebuilt by replaying the moves not undone.

import { has, rangeOf, withDigit } from "./digits.js";
import { foggedAfter, hasFog, startingWith } from "./fog.js";
import { marksAt, withMark } from "./pen-marks.js";
import { storedSolution } from "./puzzles.js";
import { isOnTime } from "./statistics.js";

/** @import { Grid, Hint } from "#api" */
/** @import { PenMark } from "./pen-marks.js" */
/** @import { Change, Save } from "./save.js" */

/**
 * What the player has put in a cell. `digit` is an index, and `struck` the set of automatic notes that they have removed.
 * @typedef {{ digit: number, corner: number, centre: number, struck: number, colours: number, pen: number }} Marks
 */

/** @type {Readonly<Marks>} */
const BLANK = { digit: 0, corner: 0, centre: 0, struck: 0, colours: 0, pen: 0 };

const MOST_ANCESTORS = 100;

export class Game {
  /** @type {Readonly<Marks>[]} */
  cells = [];
  /** The positions that fog hides. @type {Set<number>} */
  fogged = new Set();
  #isStamped = false;

  /** @param {Save} save The game changes it in place. */
  constructor(save) {
    this.save = save;
    this.range = rangeOf(save.puzzle);
    this.#goTo(save.done);
  }

  /**
   * The givens that show and the player's digits together.
   * @returns {Grid}
   */
  get grid() {
    if (this.save.finished && this.save.solution) return this.save.solution;
    return this.save.puzzle.givens.map((given, position) =>
      this.isOpen(position) ? this.range.digit(this.cells[position].digit) : given,
    );
  }

  /**
   * Whether the player may write a digit in a cell. One that hides a given in fog must be like any other.
   * @param {number} position
   */
  isOpen(position) {
    return this.save.puzzle.givens[position] === this.range.blank || this.fogged.has(position);
  }

  get isFull() {
    return !this.grid.includes(this.range.blank);
  }

  /** The puzzle with its fog as the entries have left it. */
  get puzzleAsLit() {
    return startingWith(this.save.puzzle, this.fogged);
  }

  /** The positions of the entries that differ from the solution, if there is one solution. */
  get wrong() {
    return this.cells.flatMap(({ digit }, at) => (this.#isWrong(at, digit) && this.isOpen(at) ? [at] : []));
  }

  /**
   * The digits that a cell's notes leave possible. Corner notes say where a digit may go, and rule nothing out.
   * @param {number} position
   */
  allowedByNotes(position) {
    const [{ centre, struck }, { all, index, digitsIn }] = [this.cells[position], this.range];
    if (this.save.auto_notes) return all.filter((digit) => !has(struck, index(digit)));
    return centre ? digitsIn(centre) : all;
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
   * @param {number} entry
   * @param {number[][]} [peers] If given, the digit leaves the notes of the cells that see it.
   */
  enter(positions, entry, peers) {
    const [digit, open] = [this.range.index(entry), positions.filter((position) => this.isOpen(position))];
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
   * @param {Exclude<keyof Marks, "digit" | "pen">} kind
   * @param {number[]} positions
   * @param {number} note A digit, or a colour's number.
   */
  toggle(kind, positions, note) {
    const [{ grid }, digit] = [this, kind === "colours" ? note : this.range.index(note)];
    const targets = positions.filter((position) => kind === "colours" || grid[position] === this.range.blank);
    const isAdding = targets.some((position) => !has(this.cells[position][kind], digit));
    this.#move(targets, (marks) => ({ [kind]: withDigit(marks[kind], digit, isAdding) }));
  }

  /**
   * Takes digits out of the notes on show, or puts them back, in one move.
   * @param {[position: number, digit: number][]} changes
   * @param {boolean} isPossible
   * @param {number[][]} [candidates] What to write first in a cell that has no notes. Without them it stays so.
   */
  correctNotes(changes, isPossible, candidates = []) {
    this.#move(
      changes.map(([position]) => position),
      ({ centre, struck }, position) => {
        const digits = this.range.setOf(changes.flatMap(([at, digit]) => (at === position ? digit : [])));
        const set = (/** @type {number} */ notes, /** @type {boolean} */ isIn) =>
          (isIn ? notes | digits : notes & ~digits) >>> 0;
        if (this.save.auto_notes) return { struck: set(struck, !isPossible) };
        return { centre: set(centre || this.range.setOf(candidates[position] ?? []), isPossible) };
      },
    );
  }

  /**
   * Makes marks with the pen, or rubs them out, in one move.
   * @param {PenMark[]} marks
   * @param {boolean} isOn
   */
  draw(marks, isOn) {
    this.#move(
      marks.map(({ position }) => position),
      ({ pen }, at) => ({
        pen: marks.reduce(
          (bits, { position, bit }) => (position === at ? withMark(bits, bit, isOn) : bits),
          pen,
        ),
      }),
    );
  }

  /**
   * Takes the digits, or else the kind of notes on show, or else the colours, or else the pen's marks.
   * @param {number[]} positions
   */
  erase(positions) {
    const before = this.save.done;
    const notes = this.save.auto_notes ? { struck: 0 } : { corner: 0, centre: 0 };
    this.#move(
      positions.filter((position) => this.isOpen(position)),
      () => ({ digit: 0 }),
    );
    for (const erasure of [notes, { colours: 0 }]) {
      if (this.save.done === before) this.#move(positions, () => erasure);
    }
    if (this.save.done === before) this.erasePen(positions);
  }

  /** @param {number[]} positions */
  erasePen(positions) {
    this.draw(
      positions.flatMap((position) => marksAt(this.save.puzzle, position)),
      false,
    );
  }

  /** Goes back to the start in one move. The time, the mistakes and the hints stand. */
  restart() {
    const start = new Game({ ...this.save, done: 0 }).cells;
    this.#move([...this.cells.keys()], (_, position) => start[position]);
  }

  undo() {
    if (this.canUndo) this.#goTo(this.save.done - 1);
  }

  redo() {
    if (!this.canRedo) return;
    this.#apply(this.save.moves[this.save.done++]);
    this.#relight();
  }

  /** How many moves have been made since no entry was wrong. */
  get movesSinceSound() {
    const { moves, done } = this.save;
    const wrong = new Set();
    let count = 0;
    for (const move of moves.slice(0, done)) {
      for (const [position, digit] of move) {
        if (this.#isWrong(position, digit) && this.isOpen(position)) wrong.add(position);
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
   * @param {Pick<Hint, "mistakes" | "struck" | "steps" | "goal">} hint
   * @param {number | null} [goalDigit] The digit that a hint leads towards, if it stops short of it.
   */
  payFor({ mistakes, struck = [], steps, goal }, goalDigit) {
    const placements = goal ? [`${goal}=${goalDigit}`] : steps.flatMap((step) => step.placements);
    const faults = [...this.wrong.map((at) => `${at}≠${this.cells[at].digit}`), ...struck];
    const gist = String(mistakes ? faults : placements);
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
    delete this.save.start;
    delete this.save.source;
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
    for (const move of [this.save.start ?? [], ...this.save.moves.slice(0, done)]) this.#apply(move);
    this.#relight();
  }

  /**
   * @param {number} position
   * @param {number} index
   */
  #isWrong(position, index, solution = this.save.solution) {
    return Boolean(solution && index && this.range.digit(index) !== solution[position]);
  }

  /** Where no solution is known, any entry clears fog. */
  #relight() {
    const { puzzle, finished, solution } = this.save;
    if (finished || !hasFog(puzzle)) return this.fogged.clear();
    const key = solution ?? storedSolution(puzzle);
    const entered = this.cells.flatMap(({ digit }, at) =>
      digit && !this.#isWrong(at, digit, key) ? at : [],
    );
    this.fogged = foggedAfter(puzzle, entered);
  }

  /** @param {Change[]} move */
  #apply(move) {
    for (const [position, digit, corner, centre, struck, colours, pen] of move) {
      this.cells[position] = { digit, corner, centre, struck, colours, pen };
    }
  }
}

/**
 * @param {number} position
 * @param {Marks} marks
 * @returns {Change}
 */
function changeOf(position, { digit, corner, centre, struck, colours, pen }) {
  return [position, digit, corner, centre, struck, colours, pen];
}
