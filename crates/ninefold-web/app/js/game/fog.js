// Which cells fog hides. The page works it out itself, so that no move waits for the engine.

import { nameOf, positionOf } from "../board/positions.js";
import { rangeOf } from "./digits.js";

/** @import { Puzzle } from "#api" */
/** @typedef {{ lit: string[], triggers?: { when: string[], light: string[] }[] }} Fog */

/** @param {Puzzle} puzzle */
export const hasFog = ({ rules }) => rules.some(({ type }) => type === "fog");

/**
 * The positions that are hidden once some have their true digits entered.
 * @param {Puzzle} puzzle
 * @param {number[]} entered
 */
export function foggedAfter(puzzle, entered) {
  const [{ cols }, { isDigit }] = [puzzle.board, rangeOf(puzzle)];
  const at = (/** @type {string} */ name) => positionOf(puzzle, name);
  const isRight = (/** @type {string} */ name) =>
    entered.includes(at(name)) || isDigit(puzzle.givens[at(name)]);
  /** @param {number} one */
  const isBesideEntry = (one) =>
    entered.some(
      (other) =>
        Math.abs((one % cols) - (other % cols)) <= 1 &&
        Math.abs(Math.floor(one / cols) - Math.floor(other / cols)) <= 1,
    );
  /** @type {Set<number>} */
  const fogged = new Set();
  for (const rule of puzzle.rules.filter(({ type }) => type === "fog")) {
    const { lit, triggers } = /** @type {Fog} */ (/** @type {unknown} */ (rule));
    const fired = triggers?.filter(({ when }) => when.every(isRight)) ?? [];
    const shown = new Set([...lit, ...fired.flatMap(({ light }) => light)].map(at));
    puzzle.givens.forEach((given, position) => {
      if (given !== null && !shown.has(position) && (triggers || !isBesideEntry(position)))
        fogged.add(position);
    });
  }
  return fogged;
}

/**
 * The same puzzle, but starting with fog on these positions alone. Whatever the engine draws or hints of it then
 * follows the player's light.
 * @param {Puzzle} puzzle
 * @param {Set<number>} fogged
 * @returns {Puzzle}
 */
export function startingWith(puzzle, fogged) {
  if (!hasFog(puzzle)) return puzzle;
  const lit = puzzle.givens.flatMap((given, at) =>
    given === null || fogged.has(at) ? [] : nameOf(puzzle, at),
  );
  return { ...puzzle, rules: puzzle.rules.map((rule) => (rule.type === "fog" ? { ...rule, lit } : rule)) };
}
