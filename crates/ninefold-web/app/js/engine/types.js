// The shapes of the API's replies, as far as the app reads them. docs/api.md has them in full.

/**
 * Row after row: `null` at a hole, 0 in an empty cell. An index into it is a position.
 * @typedef {(number | null)[]} Grid
 */

/** @typedef {{ type: string, cells?: string[], sum?: number, [key: string]: unknown }} Rule */

/**
 * A `sudoku-puzzle` document.
 * @typedef {object} Puzzle
 * @property {{ rows: number, cols: number }} board
 * @property {number} digits
 * @property {Grid} givens
 * @property {Rule[]} rules
 * @property {Grid} [solution]
 * @property {Record<string, unknown>} [meta]
 * @property {unknown} [style]
 * @property {unknown[]} [decorations]
 */

/**
 * @typedef {object} Step
 * @property {number} n
 * @property {string} technique
 * @property {string} code
 * @property {number} band
 * @property {string[]} placements Such as `r2c8=3`.
 * @property {string[]} eliminations Such as `r4c5#7`.
 * @property {string[]} cells
 * @property {string} text
 * @property {{ cell: string, digit: number, role: string }[]} [candidates]
 * @property {{ from: LinkEnd, to: LinkEnd, strong: boolean }[]} [links]
 * @property {{ name: string, cells: string[], role: string }[]} [houses]
 * @property {number[]} [rules]
 */

/** @typedef {{ digit: number, cells: string[] }} LinkEnd */
/** @typedef {"unique" | "multiple" | "none" | "timeout" | "unread"} Status */
/** @typedef {{ rule: number | null, cells: string[], text: string }} Conflict */
/** @typedef {{ peers: number[][], allowed: number[][] }} Peers */
/** @typedef {{ type: string, rules: Record<string, string> }} Description */

/**
 * @typedef {object} Hint
 * @property {Status} status The other members are there only if it is `unique`.
 * @property {string} look
 * @property {string[]} area
 * @property {string} nudge
 * @property {string[]} [mistakes]
 * @property {Step[]} steps
 */

/** @typedef {{ kind: string, message: string, cause: string, line?: number, path?: string, fix?: string }} Fault */
/** @typedef {{ line: number, name?: string, puzzle?: Puzzle, progress?: Grid, error?: Fault }} Entry */

export {};
