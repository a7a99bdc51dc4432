// The cells that each rule is about, as the engine lists them with its drawing.

import { positionOf } from "./positions.js";

/** @import { DrawReply, Puzzle, Rule } from "#api" */

/** A rule is looked up by its content, so the answers outlast edits that add or remove other rules. */
export class RuleCells {
  #known;

  /**
   * @param {Puzzle} puzzle
   * @param {DrawReply} drawing
   */
  constructor({ rules }, { rule_cells, rule_areas }) {
    this.#known = new Map(
      rules.map((rule, at) => [JSON.stringify(rule), { cells: rule_cells[at], area: rule_areas[at] }]),
    );
  }

  /**
   * The positions that a rule lists, in its own order. A rule for a whole grid lists none. One that the engine has yet
   * to draw has those of its stroke.
   * @param {Puzzle} puzzle
   * @param {Rule} rule
   */
  namedBy(puzzle, rule) {
    const known = this.#known.get(JSON.stringify(rule));
    return known?.cells.map((name) => positionOf(puzzle, name)) ?? strokeOf(puzzle, rule);
  }

  /**
   * The positions in which a rule holds.
   * @param {Puzzle} puzzle
   * @param {Rule} rule
   */
  reachOf(puzzle, rule) {
    const known = this.#known.get(JSON.stringify(rule));
    if (!known) return strokeOf(puzzle, rule);
    return [...known.cells, ...known.area].map((name) => positionOf(puzzle, name));
  }
}

/**
 * The positions of a cage, a line, an arrow or a dot, read back from the keys that the drawing tools write.
 * @param {Puzzle} puzzle
 * @param {Rule} rule
 */
function strokeOf(puzzle, { bulb, lines, cells }) {
  const names = [bulb, lines, cells].flat(2).filter((name) => typeof name === "string");
  return [...new Set(names)].map((name) => positionOf(puzzle, name));
}
