// The engine's drawing of a puzzle's rules, and the same in words for each cell.

import { call } from "../engine/client.js";
import { positionOf } from "./positions.js";
import { RuleCells } from "./rule-cells.js";

/** @import { Puzzle } from "#api" */

/** A cell's row and column need no mention. */
const UNSPOKEN = ["row", "column"];

/**
 * `fog: false` shows what fog hides. `found` shows the shading, regions and loops that go with the `entries`.
 * @typedef {Pick<import("#api").DrawRequest, "fog" | "found" | "entries">} DrawingOptions
 */

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} [signal]
 * @param {DrawingOptions} [options]
 */
export async function drawRules(puzzle, signal, options) {
  const drawing = await call({ op: "draw", puzzle, digits: false, captions: "none", ...options }, signal);
  const { svg, rule_names, rule_cells } = drawing;
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const picture = document.importNode(parsed, true);
  picture.setAttribute("aria-hidden", "true");
  const [width, height, cell, left, top] = [
    "width",
    "height",
    "data-cell-size",
    "data-origin-x",
    "data-origin-y",
  ].map((name) => Number(picture.getAttribute(name)));
  /** The picture's size, and the grid's corner in it, in cells. */
  const frame = { width: width / cell, height: height / cell, left: left / cell, top: top / cell };
  return {
    pictures: [picture, liftOutlines(picture)],
    frame,
    fogged: new Set(drawing.fog?.map((cell) => positionOf(puzzle, cell))),
    clues: cluesOf(puzzle, rule_names, rule_cells),
    ruleCells: new RuleCells(puzzle, drawing),
  };
}

/**
 * Moves a picture's upper layers to a second one, which lies above the cells' tints and so stays crisp.
 * @param {Element} picture
 */
function liftOutlines(picture) {
  const upper = /** @type {Element} */ (picture.cloneNode());
  upper.classList.add("upper");
  upper.append(...picture.querySelectorAll(".nf-cages, .nf-grid, .nf-boxes, .nf-clues"));
  return upper;
}

/**
 * For each position, the clues that name its cell.
 * @param {Puzzle} puzzle
 * @param {string[]} names
 * @param {string[][]} ruleCells
 */
function cluesOf(puzzle, names, ruleCells) {
  const clues = puzzle.givens.map(() => /** @type {string[]} */ ([]));
  puzzle.rules.forEach((rule, index) => {
    if (UNSPOKEN.includes(rule.type)) return;
    const cells = ruleCells[index];
    cells.forEach((cell, place) => {
      const where = cells.length > 1 ? `, cell ${place + 1} of ${cells.length}` : "";
      clues[positionOf(puzzle, cell)]?.push(names[index] + where);
    });
  });
  return clues;
}
