// Plain candidates: what is left when the digits that a cell sees are ruled out.

/** @import { Grid, Peers } from "#api" */

/**
 * For each position, its candidates. A filled cell and a hole have none.
 * @param {Grid} grid
 * @param {Peers} topology
 * @param {number} [blank] What the grid has in an empty cell.
 */
export function candidatesOf(grid, { peers, allowed }, blank = 0) {
  return grid.map((entry, position) => {
    if (entry !== blank) return [];
    const seen = new Set(peers[position].map((peer) => grid[peer]));
    return allowed[position].filter((digit) => !seen.has(digit));
  });
}
