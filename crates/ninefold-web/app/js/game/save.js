// The stored form of a game, `ninefold-game` version 2. docs/web-internals.md describes it.

import { rangeOf } from "./digits.js";
import { hasFog } from "./fog.js";
import { BANDS } from "./score.js";

/** @import { DrawingGroup, Grid, Puzzle, Status } from "#api" */

/**
 * What a cell holds after a move. `digit` is an index, and the rest after it are sets.
 * @typedef {[position: number, digit: number, corner: number, centre: number, struck: number, colours: number, pen: number]} Change
 */

/**
 * The text of another program's puzzle, kept so that its reading can be corrected.
 * @typedef {object} Source
 * @property {string} text
 * @property {string[]} assume The player's corrections.
 * @property {DrawingGroup[]} drawings
 * @property {boolean} [provisional] Whether the search among readings is still to be made.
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
 * @property {number} [minutes] How long the grade card says that it takes.
 * @property {boolean} [by_trial] Whether its band rests on trial.
 * @property {Source} [source]
 * @property {string} [practice] The code of the technique that it is for.
 * @property {Change[]} [start] What the cells hold before the first move.
 * @property {string | null} daily
 */

/**
 * @typedef {object} Play
 * @property {"ninefold-game"} format
 * @property {2} format_version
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
 * The changes that write a position on an empty board.
 * @param {Puzzle} puzzle
 * @param {{ progress?: Grid, notes?: number[][], struck?: number[][] }} position `notes` become centre notes.
 */
export function changesFor(puzzle, { progress = [], notes = [], struck = [] }) {
  const { blank, index, setOf } = rangeOf(puzzle);
  return puzzle.givens.flatMap((given, at) => {
    const marks = [index(progress[at]), 0, setOf(notes[at] ?? []), setOf(struck[at] ?? []), 0, 0];
    return given === blank && marks.some(Boolean) ? [/** @type {Change} */ ([at, ...marks])] : [];
  });
}

/**
 * @param {PuzzleFacts} facts
 * @param {Grid} [progress] Digits that were entered elsewhere, in a time unknown, so the game has no score.
 * @param {number[][]} [notes] Likewise, for each position.
 * @returns {Save}
 */
export function newSave(facts, progress, notes) {
  const entered = changesFor(facts.puzzle, { progress, notes });
  const moves = entered.length ? [entered] : [];
  return {
    format: "ninefold-game",
    format_version: 2,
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
const isGrid = (grid, puzzle, { blank, isDigit } = rangeOf(puzzle)) =>
  Array.isArray(grid) &&
  grid.length === puzzle.board.rows * puzzle.board.cols &&
  grid.every((entry) => entry === null || entry === blank || (Number.isInteger(entry) && isDigit(entry)));

/**
 * @param {any} move
 * @param {Puzzle} puzzle
 */
function isMove(move, puzzle) {
  const [{ givens, digits }, { blank }] = [puzzle, rangeOf(puzzle)];
  const isChange = (/** @type {any} */ change) =>
    Array.isArray(change) &&
    change.length === 7 &&
    change.every((number) => isWhole(number, 2 ** 32 - 1)) &&
    typeof givens[change[0]] === "number" &&
    change[1] <= (givens[change[0]] === blank || hasFog(puzzle) ? digits : 0);
  return Array.isArray(move) && move.every(isChange);
}

/** @param {any} list */
const areTexts = (list) => Array.isArray(list) && list.every((text) => typeof text === "string");

/** @param {any} group */
const isGroup = (group) =>
  areTexts([group?.name]) &&
  areTexts(group.assumed) &&
  Array.isArray(group.figures) &&
  group.figures.every(areTexts) &&
  Array.isArray(group.fits) &&
  areTexts(group.fits.map((/** @type {any} */ fit) => fit?.rule));

/**
 * A check may rely on those before it. The engine checks the puzzle's rules when the game is opened.
 * @type {Record<string, (value: any, save: any) => boolean>}
 */
const CHECKS = {
  id: (id) => typeof id === "string" && /^[\w-]+$/.test(id),
  puzzle: (puzzle) =>
    isWhole(puzzle?.digits, 32) &&
    isWhole(puzzle.lowest_digit ?? 1, 99) &&
    puzzle.board &&
    isGrid(puzzle.givens, puzzle) &&
    Array.isArray(puzzle.rules) &&
    puzzle.rules.every((/** @type {any} */ rule) => rule && (rule.type !== "fog" || areTexts(rule.lit))),
  fingerprint: (text) => typeof text === "string",
  variant: (text) => typeof text === "string",
  status: (status) => ["unique", "multiple", "none", "timeout", "unread"].includes(status),
  solution: (grid, save) => (grid === null ? !save.finished : isGrid(grid, save.puzzle)),
  band: (band) => band === null || isWhole(band, BANDS.length - 1),
  daily: (day) => day === null || (/^\d{4}-\d\d-\d\d$/.test(day) && !Number.isNaN(Date.parse(day))),
  minutes: (minutes = 0) => Number.isFinite(minutes) && minutes >= 0,
  by_trial: (isByTrial = true) => typeof isByTrial === "boolean",
  source: (source) =>
    source === undefined ||
    (areTexts([source?.text]) &&
      areTexts(source.assume) &&
      Array.isArray(source.drawings) &&
      source.drawings.every(isGroup)),
  practice: (code = "") => typeof code === "string",
  start: (move = [], { puzzle }) => isMove(move, puzzle),
  moves: (moves, { puzzle }) => Array.isArray(moves) && moves.every((move) => isMove(move, puzzle)),
  done: (done, save) => isWhole(done, save.moves.length),
  seconds: (seconds) => Number.isFinite(seconds) && seconds >= 0,
  mistakes: (count) => isWhole(count),
  hints: (count) => isWhole(count),
  auto_notes: (isOn) => typeof isOn === "boolean",
  updated: isMoment,
  finished: (moment) => moment === null || isMoment(moment),
  ancestors: (moments = []) => Array.isArray(moments) && moments.every(isMoment),
  paid_hints: (gists = []) => areTexts(gists),
  on_time: (isOnTime = true) => typeof isOnTime === "boolean",
  paused: (isPaused = true) => typeof isPaused === "boolean",
  unasked: (isUnasked = true) => typeof isUnasked === "boolean",
};

/**
 * Version 1 had no pen. Whatever is damaged is left for the checks to name.
 * @param {any} save
 */
function fromVersion1(save) {
  const each = (/** @type {any} */ list, /** @type {(item: any) => unknown} */ edit) =>
    Array.isArray(list) ? list.map(edit) : list;
  const withPen = (/** @type {any} */ change) => (Array.isArray(change) ? [...change, 0] : change);
  return { ...save, format_version: 2, moves: each(save.moves, (move) => each(move, withPen)) };
}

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
  if (save.format_version === 1) save = fromVersion1(save);
  if (save.format_version !== 2) throw new Error("another release of ninefold wrote it");
  const damaged = Object.keys(CHECKS).find((key) => !CHECKS[key](save[key], save));
  if (damaged) throw new Error(`its "${damaged}" is damaged`);
  return save;
}
