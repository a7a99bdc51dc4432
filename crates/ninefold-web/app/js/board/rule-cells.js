// The cells that a rule is about.

import { placeOf, positionOf } from "./positions.js";

/** @import { Puzzle, Rule } from "#api" */

/**
 * The positions that a rule names, in its own order. A rule for a whole grid names none.
 * @param {Puzzle} puzzle
 * @param {Rule} rule
 */
export function namedBy(puzzle, rule) {
  const { cells, bulb, lines, source, regions, segments, pairs } = rule;
  const names = [source, bulb, cells, lines, regions, segments, pairs].flat(3).filter(Boolean);
  return [...new Set(names)].map((name) => positionOf(puzzle, String(name)));
}

/**
 * The positions in which a rule holds.
 * @param {Puzzle} puzzle
 * @param {Rule} rule
 */
export function reachOf(puzzle, rule) {
  const [named, area] = [namedBy(puzzle, rule), rule.origin ?? rule.area];
  if (named.length > 0) return named;
  if (Array.isArray(area)) return area.map((name) => positionOf(puzzle, name));
  const all = [...puzzle.givens.keys()].filter((position) => puzzle.givens[position] !== null);
  if (typeof area !== "string") return all;
  const corner = placeOf(puzzle, positionOf(puzzle, area));
  return all.filter((position) =>
    placeOf(puzzle, position).every((at, axis) => at >= corner[axis] && at < corner[axis] + puzzle.digits),
  );
}
