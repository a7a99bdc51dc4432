// Between a cell's name, such as `r4c7`, and its position in a grid.

/** @import { Puzzle } from "#api" */

/**
 * Whatever follows the name is ignored, so `r2c8=3` will do.
 * @param {Puzzle} puzzle
 * @param {string} name
 */
export function positionOf(puzzle, name) {
  const [row, col] = name.match(/\d+/g)?.map(Number) ?? [];
  return (row - 1) * puzzle.board.cols + col - 1;
}

/**
 * The row and the column, from 0.
 * @param {Puzzle} puzzle
 * @param {number} position
 */
export const placeOf = ({ board }, position) => [Math.floor(position / board.cols), position % board.cols];

/**
 * @param {Puzzle} puzzle
 * @param {number} position
 */
export function nameOf(puzzle, position) {
  const [row, col] = placeOf(puzzle, position);
  return `r${row + 1}c${col + 1}`;
}

/**
 * The digit of `r2c8=3` or `r4c5#7`.
 * @param {string} deduction
 */
export const digitOf = (deduction) => Number(deduction.split(/[=#]/)[1]);

/**
 * The next cell in a direction, across holes and round the edge of the board.
 * @param {Puzzle} puzzle
 * @param {number} position
 * @param {number[]} direction Rows down and columns right.
 */
export function neighbour(puzzle, position, [down, right]) {
  const { rows, cols } = puzzle.board;
  let [row, col] = placeOf(puzzle, position);
  do {
    [row, col] = [(row + down + rows) % rows, (col + right + cols) % cols];
  } while (puzzle.givens[row * cols + col] === null);
  return row * cols + col;
}
