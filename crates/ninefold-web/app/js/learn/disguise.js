// A random isomorph of a classic.

import { placeOf } from "../board/positions.js";
import { upTo } from "../game/digits.js";

/** @import { Puzzle } from "#api" */

/**
 * Renames the digits and turns or mirrors the grid, which keeps every pattern and any symmetry of the givens.
 * @param {Puzzle} puzzle
 * @returns {Puzzle | null} `null` unless it is a classic 9×9.
 */
export function disguised(puzzle) {
  const { givens, rules, digits } = puzzle;
  if (givens.length !== 81 || digits !== 9 || rules.length !== 1 || rules[0].type !== "box_grid") return null;
  const keys = crypto.getRandomValues(new Uint32Array(digits + 1));
  const names = [0, ...upTo(digits).sort((a, b) => keys[a] - keys[b])];
  const [flips, transposes] = [[keys[0] & 1, keys[0] & 2], keys[0] & 4];
  const moved = givens.map((_, position) => {
    const [a, b] = placeOf(puzzle, position).map((at, axis) => (flips[axis] ? digits - 1 - at : at));
    return names[givens[transposes ? b * digits + a : a * digits + b] ?? 0];
  });
  return { ...puzzle, givens: moved, solution: undefined };
}
