// Walks through steps one at a time: the last degree of a hint, and the replay of a whole solve.

import { gridViews } from "../board/board.js";
import { positionAfter, stepViews } from "../board/steps.js";
import { BANDS } from "../game/score.js";
import { iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

/** @import { Grid, Peers, Puzzle, Step } from "#api" */

export class Stepper {
  #board;
  #start;
  #steps;
  #onMove;
  #index = 0;
  #words = h("div", { class: "step-words", "aria-live": "polite" });
  /** @type {HTMLInputElement} */
  #slider;

  /**
   * @param {{ puzzle: Puzzle, topology: Peers, hasNotes?: boolean }} board With notes, the candidates always show.
   * @param {{ start: Grid, steps: Step[], showsEnd?: boolean }} route `showsEnd` adds the position after the last step.
   * @param {() => unknown} onMove
   */
  constructor(board, { start, steps, showsEnd = false }, onMove) {
    this.#board = board;
    this.#start = start;
    this.#steps = steps;
    this.#onMove = onMove;
    const last = showsEnd ? steps.length : steps.length - 1;
    const oninput = () => this.goTo(this.#slider.valueAsNumber);
    this.#slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step", oninput });
    const controls = [
      iconButton("back", "Previous step", () => this.goTo(Math.max(0, this.#index - 1))),
      this.#slider,
      iconButton("forward", "Next step", () => this.goTo(Math.min(last, this.#index + 1))),
    ];
    this.element = h(
      "div",
      { class: "stepper" },
      last > 0 && h("div", { class: "row" }, controls),
      this.#words,
    );
    this.#describe();
  }

  /** What the board should show. */
  get scene() {
    const { puzzle, topology, hasNotes } = this.#board;
    const step = this.#steps.at(this.#index);
    const position = positionAfter(puzzle, topology, this.#start, this.#steps.slice(0, this.#index));
    if (!step) return { views: gridViews(puzzle, position.grid) };
    // A digit that follows from other digits alone is clearer without candidates.
    const needsCandidates = this.#steps
      .slice(0, this.#index + 1)
      .some((each) => each.eliminations.length > 0);
    const shown = hasNotes || needsCandidates || step.links ? position : { ...position, candidates: [] };
    return { views: stepViews(puzzle, shown, step), links: step.links };
  }

  /** @param {number} index */
  goTo(index) {
    this.#slider.valueAsNumber = this.#index = index;
    this.#describe();
    this.#onMove();
  }

  #describe() {
    const step = this.#steps.at(this.#index);
    const place = step ? `Step ${this.#index + 1} of ${this.#steps.length}` : "Solved";
    this.#slider.ariaValueText = place;
    if (!step) return void fill(this.#words, h("p", {}, `Solved in ${this.#steps.length} steps.`));
    const facts = [this.#steps.length > 1 && place, BANDS[step.band].name].filter(Boolean).join(" · ");
    fill(
      this.#words,
      h("p", {}, h("strong", {}, step.technique), " ", h("small", {}, facts)),
      h("p", {}, step.text),
    );
  }
}
