// The stored form of a game, `ninefold-game` version 1. docs/web.md describes it.

import { BANDS } from "./score.js";

/** @import { Grid, Puzzle, Status } from "#api" */

/**
 * What a cell holds after a move. All but the first two are sets of digits.
 * @typedef {[position: number, digit: number, corner: number, centre: number, struck: number, colours: number]} Change
 */

/**
 * What is known of a puzzle before it is played.
 * @typedef {object} PuzzleFacts
 * @property {Puzzle} puzzle
 * @property {string} fingerprint
 * @property {string} variant
 * @property {Status} status
 * @property {Grid | null} solution The only one, or the setter's if rules are unread. In a finished game, the player's.
 * @property {number | null} band `null` if the game has no score.
 * @property {string | null} daily
 */

/**
 * @typedef {object} Play
 * @property {"ninefold-game"} format
 * @property {1} format_version
 * @property {string} id
 * @property {Change[][]} moves
 * @property {number} done How many moves stand. The rest can be redone.
 * @property {number} seconds
 * @property {number} mistakes
 * @property {number} hints
 * @property {boolean} auto_notes
 * @property {number} updated Milliseconds since 1970.
 * @property {number | null} finished Likewise.
 * @property {number[]} [ancestors] The `updated` of the states from which play was taken up.
 * @property {string[]} [paid_hints] What each hint so far has given away.
 * @property {boolean} [on_time] Whether a daily was solved on its date.
 * @property {boolean} [paused]
 * @property {boolean} [unasked] Whether the app began the game by itself, and the player has not touched it.
 */

/** @typedef {PuzzleFacts & Play} Save */

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/**
 * @param {PuzzleFacts} facts
 * @param {Grid} [progress] Digits that were entered elsewhere, in a time unknown, so the game has no score.
 * @returns {Save}
 */
export function newSave(facts, progress = []) {
  const entered = progress.flatMap((digit, position) =>
    digit && facts.puzzle.givens[position] === 0
      ? [/** @type {Change} */ ([position, digit, 0, 0, 0, 0])]
      : [],
  );
  const moves = entered.length ? [entered] : [];
  return {
    format: "ninefold-game",
    format_version: 1,
    id: newId(),
    ...facts,
    band: entered.length ? null : facts.band,
    moves,
    done: moves.length,
    seconds: 0,
    mistakes: 0,
    hints: 0,
    auto_notes: false,
    updated: Date.now(),
    finished: null,
  };
}

/**
 * @param {any} value
 * @param {number} most
 */
const isWhole = (value, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= 0 && value <= most;

/** @param {any} value */
const isMoment = (value) => isWhole(value, Date.UTC(9999, 0));

/**
 * @param {any} grid
 * @param {any} puzzle
 */
const isGrid = (grid, { board, digits }) =>
  Array.isArray(grid) &&
  grid.length === board.rows * board.cols &&
  grid.every((entry) => entry === null || isWhole(entry, digits));

/**
 * @param {any} change
 * @param {Puzzle} puzzle
 */
const isChange = (change, { givens, digits }) =>
  Array.isArray(change) &&
  change.length === 6 &&
  change.every((number) => isWhole(number, 2 ** 32 - 1)) &&
  typeof givens[change[0]] === "number" &&
  change[1] <= (givens[change[0]] ? 0 : digits);

/**
 * A check may rely on those before it. The engine checks the puzzle's rules when the game is opened.
 * @type {Record<string, (value: any, save: any) => boolean>}
 */
const CHECKS = {
  id: (id) => typeof id === "string" && /^[\w-]+$/.test(id),
  puzzle: (puzzle) =>
    isWhole(puzzle?.digits, 32) &&
    puzzle.board &&
    isGrid(puzzle.givens, puzzle) &&
    Array.isArray(puzzle.rules),
  fingerprint: (text) => typeof text === "string",
  variant: (text) => typeof text === "string",
  status: (status) => ["unique", "multiple", "none", "timeout", "unread"].includes(status),
  solution: (grid, save) => (grid === null ? !save.finished : isGrid(grid, save.puzzle)),
  band: (band) => band === null || isWhole(band, BANDS.length - 1),
  daily: (day) => day === null || (/^\d{4}-\d\d-\d\d$/.test(day) && !Number.isNaN(Date.parse(day))),
  moves: (moves, { puzzle }) =>
    Array.isArray(moves) &&
    moves.every((move) => Array.isArray(move) && move.every((change) => isChange(change, puzzle))),
  done: (done, save) => isWhole(done, save.moves.length),
  seconds: (seconds) => Number.isFinite(seconds) && seconds >= 0,
  mistakes: (count) => isWhole(count),
  hints: (count) => isWhole(count),
  auto_notes: (isOn) => typeof isOn === "boolean",
  updated: isMoment,
  finished: (moment) => moment === null || isMoment(moment),
  ancestors: (moments = []) => Array.isArray(moments) && moments.every(isMoment),
  paid_hints: (gists = []) => Array.isArray(gists) && gists.every((gist) => typeof gist === "string"),
  on_time: (isOnTime = true) => typeof isOnTime === "boolean",
  paused: (isPaused = true) => typeof isPaused === "boolean",
  unasked: (isUnasked = true) => typeof isUnasked === "boolean",
};

/**
 * Throws the reason if the text is not a save that this release can play.
 * @param {string} text
 * @returns {Save}
 */
export function parseSave(text) {
  let save;
  try {
    save = JSON.parse(text);
  } catch (cause) {
    throw new Error("it is cut short or is not JSON", { cause });
  }
  if (save?.format !== "ninefold-game") throw new Error("it is not a ninefold game");
  if (save.format_version !== 1) throw new Error("another release of ninefold wrote it");
  const damaged = Object.keys(CHECKS).find((key) => !CHECKS[key](save[key], save));
  if (damaged) throw new Error(`its "${damaged}" is damaged`);
  return save;
}
