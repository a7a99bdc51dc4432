// A game in play. The position is never stored: it is the moves that stand, replayed on an empty board.

import { has, withDigit } from "./digits.js";

/** @import { Grid } from "../engine/types.js" */
/** @import { Change, Save } from "./save.js" */

/**
 * What the player has put in a cell. `struck` is the set of automatic notes that they have removed.
 * @typedef {{ digit: number, corner: number, centre: number, struck: number, colours: number }} Marks
 */

/** @type {Readonly<Marks>} */
const BLANK = { digit: 0, corner: 0, centre: 0, struck: 0, colours: 0 };

/** What erasing takes, in turn: each only once the selection has none of those before it. */
const ERASURES = [{ digit: 0 }, { corner: 0, centre: 0, struck: 0 }, { colours: 0 }];

export class Game {
  /** @type {Readonly<Marks>[]} */
  cells = [];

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

  /** @param {number[]} positions */
  erase(positions) {
    const before = this.save.done;
    for (const erasure of ERASURES) {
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

  /** Undoes moves until no entry is wrong. */
  rewind() {
    let lastSound = 0;
    const { done } = this.save;
    this.#goTo(0);
    while (this.save.done < done) {
      this.redo();
      if (this.wrong.length === 0) lastSound = this.save.done;
    }
    this.#goTo(lastSound);
  }

  /** Ends the game on the present grid. The moves go, so that a long history stays small. */
  finish() {
    Object.assign(this.save, { solution: this.grid, finished: Date.now(), moves: [] });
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
