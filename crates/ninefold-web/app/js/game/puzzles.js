// What a document says beyond its rules: what is unread, how it looks, and what a player may be given.

import { rangeOf } from "./digits.js";
import { hasFog } from "./fog.js";

/** @import { Puzzle } from "#api" */

/**
 * The drawings, sentences and scripts of the puzzle's source that none of its rules accounts for.
 * @param {Puzzle} puzzle
 */
export const unreadOf = ({ meta }) => stringsIn(meta?.unread);

/**
 * The rules that were taken from how a drawing looks, such as "green lines: German whispers".
 * @param {Puzzle} puzzle
 */
export const assumedOf = ({ meta }) => stringsIn(meta?.assumed);

/**
 * @param {unknown} list
 * @returns {string[]}
 */
const stringsIn = (list) => (Array.isArray(list) ? list.filter((item) => typeof item === "string") : []);

/** @param {Puzzle} puzzle */
export const hasUnread = (puzzle) => unreadOf(puzzle).length > 0;

/**
 * The stored solution, if it can judge a solve. Some files store a part of one, or a stale one.
 * @param {Puzzle} puzzle
 */
export function storedSolution(puzzle) {
  const [{ solution, givens }, { blank, isDigit }] = [puzzle, rangeOf(puzzle)];
  const fits = solution?.every((digit, at) => (givens[at] === blank ? isDigit(digit) : digit === givens[at]));
  return fits && solution ? solution : null;
}

/**
 * What tells apart two puzzles with one fingerprint: their titles, words and drawings.
 * @param {Puzzle} puzzle
 */
export function looksOf({ meta, style, decorations = [], rules }) {
  const styled = rules.filter((rule) => rule.style || rule.label);
  const drawn = styled.map((rule) => JSON.stringify([rule.type, rule.cells, rule.style, rule.label]));
  return JSON.stringify([meta?.title, meta?.rules_text, style, decorations, drawn.sort()]);
}

/**
 * The puzzle without its seed, which leads to the rest of its series, and without a solution that play can find.
 * Fog keeps it, since it says which digits clear the fog.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function forPlayers(puzzle) {
  const generator = Object(puzzle.meta?.generator);
  return {
    ...puzzle,
    meta:
      "seed" in generator ? { ...puzzle.meta, generator: { ...generator, seed: undefined } } : puzzle.meta,
    solution: hasUnread(puzzle) || hasFog(puzzle) ? puzzle.solution : undefined,
  };
}

/**
 * Whether it is the 17-given challenge, which is called Extreme whatever its band.
 * @param {Puzzle} puzzle
 */
export function isChallenge({ meta, givens, rules }) {
  const isClassic = givens.length === 81 && rules.length === 1;
  return (
    isClassic && Object(meta?.generator).request?.level === "extreme" && givens.filter(Boolean).length === 17
  );
}
