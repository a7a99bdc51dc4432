// A board as a static picture, with no interaction.

import { call } from "../engine/client.js";
import { h } from "../shell/dom.js";
import { gridViews } from "./board.js";

/**
 * To a screen reader it is one image, and not a grid to walk through.
 * @param {import("./board.js").Board} board
 * @param {string} description
 */
export function picture(board, description) {
  board.element.setAttribute("aria-hidden", "true");
  return h("div", { class: "picture", role: "img", "aria-label": description }, board.element);
}

/** Holds a picture's place while it is drawn. */
export const blankPicture = () => h("div", { class: "picture" });

/**
 * Views of the givens, with some cells tinted and filled in from the solution.
 * @param {import("#api").Puzzle} puzzle
 * @param {number[]} positions
 * @param {AbortSignal} signal
 */
export async function solvedIn(puzzle, positions, signal) {
  const reply = await call({ op: "solve", puzzle }, signal);
  const solution = "solution" in reply ? reply.solution : puzzle.givens;
  const views = gridViews(puzzle, puzzle.givens);
  for (const position of positions) {
    views[position].digit = solution[position] ?? 0;
    views[position].flags.push("house");
  }
  return views;
}
