// Steps of a solve, as cell views.

import { candidatesOf } from "../game/candidates.js";
import { rangeOf } from "../game/digits.js";
import { gridViews } from "./board.js";
import { digitOf, positionOf } from "./positions.js";
import { COLOURS as HUES } from "./symbols.js";

/** @import { Grid, Peers, Puzzle, Step } from "#api" */
/** @typedef {{ grid: Grid, candidates: number[][] }} Position */

/** The roles that an eliminated candidate keeps, since the step's text refers to these colours. */
const COLOURS = ["blue", "green", "orange", "purple"];

/**
 * The position that some steps lead to.
 * @param {Puzzle} puzzle
 * @param {Peers} topology
 * @param {Grid} start
 * @param {Step[]} steps
 * @returns {Position}
 */
export function positionAfter(puzzle, topology, start, steps) {
  const grid = [...start];
  for (const placed of steps.flatMap((step) => step.placements))
    grid[positionOf(puzzle, placed)] = digitOf(placed);
  const candidates = candidatesOf(grid, topology, rangeOf(puzzle).blank);
  for (const removed of steps.flatMap((step) => step.eliminations)) {
    const position = positionOf(puzzle, removed);
    candidates[position] = candidates[position].filter((digit) => digit !== digitOf(removed));
  }
  return { grid, candidates };
}

/**
 * A step with its evidence, on the position before it. Show it with the step's `links`.
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @param {Step} step
 */
export function stepViews(puzzle, { grid, candidates }, step) {
  const views = gridViews(puzzle, grid, candidates);
  const at = (/** @type {string} */ cell) => views[positionOf(puzzle, cell)];
  const isFilled = (/** @type {string} */ cell) => rangeOf(puzzle).isDigit(at(cell).digit);
  for (const { cells, role } of step.houses ?? []) {
    for (const cell of cells) at(cell).flags.push(role === "cover" ? "cover" : "house");
  }
  for (const cell of step.cells) if (!isFilled(cell)) at(cell).flags.push("focus");
  for (const [letter, cells = []] of Object.entries(step.letters ?? {})) {
    const colours = [((letter.charCodeAt(0) - "A".charCodeAt(0)) % HUES) + 1];
    for (const cell of cells) Object.assign(at(cell), { letter, colours });
  }
  for (const { cell, digit, role } of step.candidates ?? []) {
    if (isFilled(cell)) at(cell).flags.push("evidence");
    else at(cell).roles[digit] = role;
  }
  for (const removed of step.eliminations) {
    const [{ roles }, digit] = [at(removed), digitOf(removed)];
    roles[digit] = COLOURS.includes(roles[digit]) ? `${roles[digit]} eliminated` : "eliminated";
  }
  for (const placed of step.placements) {
    at(placed).flags.push("focus", "placed");
    // Shown as a marked candidate if arrows point at it, or if it is an extra among the cell's other candidates.
    if (step.links || at(placed).roles[digitOf(placed)] === "fin")
      at(placed).roles[digitOf(placed)] = "placed";
    else at(placed).digit = digitOf(placed);
  }
  return views;
}
