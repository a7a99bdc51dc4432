// Where puzzles come from, and what the engine says of one before it is played.

import { call } from "../engine/client.js";
import { dailyRecord } from "../game/dailies.js";
import { rangeOf } from "../game/digits.js";
import { Game } from "../game/game.js";
import { forPlayers, hasUnread, isChallenge, looksOf, storedSolution } from "../game/puzzles.js";
import { newSave } from "../game/save.js";
import { BANDS } from "../game/score.js";
import { variantOf } from "../game/titles.js";
import { textOf } from "../shell/files.js";
import { store } from "../shell/storage.js";
import { hasServer, starterSeeds } from "../site.js";

/** @import { GeneratorOptions, Grid, Puzzle, ReadEntry } from "#api" */
/** @import { PuzzleFacts, Save, Source } from "../game/save.js" */

/** @typedef {Omit<PuzzleFacts, "puzzle" | "fingerprint" | "daily">} Findings */

/** The node limit for proving an imported puzzle, set by hand. One that needs more can still be played, unproved. */
const MOST_NODES = 2_000_000;
/** The most that is read of a file. */
const MOST_BYTES = 3_000_000;
/** A server takes 4 MiB, and a text grows when it is written as JSON. */
const MOST_SENT = 4_000_000;
/** The longest text that a save keeps, so that its reading can be corrected. */
const MOST_KEPT = 200_000;

/**
 * The save of a puzzle: the one in progress if there is one, and otherwise a new one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {object} [extras]
 * @param {Grid} [extras.progress]
 * @param {number[][]} [extras.notes] For each position.
 * @param {Source} [extras.source]
 * @param {string} [extras.daily]
 * @param {boolean} [extras.isOwn] This site made the puzzle.
 * @param {boolean} [extras.isExact] A game in progress will do only if its document is the same in every member.
 * @param {boolean} [extras.keepsSolved] A solved game will do, too.
 */
export async function gameOf(
  puzzle,
  signal,
  { progress, notes, source, daily, isOwn, isExact, keepsSolved } = {},
) {
  if (!puzzle.givens.includes(rangeOf(puzzle).blank))
    throw new Error("This grid is full, so there is nothing to play.");
  const { fingerprint } = await call({ op: "fingerprint", puzzle }, signal);
  const looks = looksOf(puzzle);
  const isAlike = (/** @type {Puzzle} */ saved) =>
    isExact
      ? JSON.stringify(saved) === JSON.stringify(forPlayers(puzzle))
      : looksOf(saved) === looks && (hasUnread(puzzle) || !hasUnread(saved));
  const isSame = (/** @type {Save} */ save) =>
    save.fingerprint === fingerprint &&
    (daily ? save.daily === daily : (keepsSolved || !save.finished) && isAlike(save.puzzle));
  const entries = progress && (await isUnderWay(puzzle, progress, signal)) ? progress : undefined;
  const begun = () =>
    entries || notes?.some((digits) => digits.length > 0) ? undefined : store.list().saves.find(isSame);
  const known = begun();
  if (known && (known.finished || !hasUnread(puzzle))) return known;
  const kept = forPlayers({ ...puzzle, solution: puzzle.solution ?? known?.puzzle.solution });
  const findings = source?.provisional
    ? await unreadFindings(kept, signal)
    : await findingsOf(kept, isOwn ? undefined : MOST_NODES, signal);
  const [facts, latest] = [{ puzzle: kept, fingerprint, source, ...findings }, begun()];
  const save = latest ? revised(latest, facts) : newSave({ ...facts, daily: daily ?? null }, entries, notes);
  store.put(save);
  return save;
}

/**
 * The game of a text that holds one puzzle. Another program's opens as first read, and is read in full during play.
 * @param {ReadEntry & { puzzle: Puzzle }} entry As read without the search among readings.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function importedGame({ puzzle, progress, drawings, provisional }, text, signal) {
  const source =
    drawings && text.length <= MOST_KEPT ? { text, assume: [], drawings, provisional } : undefined;
  if (provisional && (progress || !source)) {
    const whole = firstPuzzle(await readPuzzles(text, signal));
    return gameOf(whole.puzzle, signal, { progress });
  }
  const begun = !progress && store.list().saves.find((save) => save.source?.text === text);
  return begun || gameOf(puzzle, signal, { progress, source });
}

/**
 * What is known of a text's puzzle, once it is read in full with the player's corrections.
 * @param {string} text
 * @param {string[]} assume
 * @param {AbortSignal} signal
 */
export async function readingOf(text, assume, signal) {
  const found = await call({ op: "read", text, assume }, signal);
  const puzzle = forPlayers(firstPuzzle(found).puzzle);
  const { fingerprint } = await call({ op: "fingerprint", puzzle }, signal);
  const source = { text, assume, drawings: found.entries[0].drawings ?? [] };
  return {
    puzzle,
    fingerprint,
    source,
    ...(await findingsOf(puzzle, MOST_NODES, signal, assume.length > 0)),
  };
}

/**
 * Whether a file's entries are a game in progress. Some files carry their solution that way.
 * @param {Puzzle} puzzle
 * @param {Grid} progress
 * @param {AbortSignal} signal
 */
async function isUnderWay(puzzle, progress, signal) {
  const { blank, isDigit } = rangeOf(puzzle);
  if (progress.includes(blank))
    return progress.some((digit, at) => isDigit(digit) && puzzle.givens[at] === blank);
  if (hasUnread(puzzle)) return String(progress) !== String(puzzle.solution);
  return (await call({ op: "check", puzzle, answer: progress }, signal)).status !== "solved";
}

/**
 * What the engine says of a puzzle. With something unread, it is believed only where the setter's solution bears it out.
 * @param {Puzzle} puzzle
 * @param {number | undefined} max_nodes
 * @param {AbortSignal} signal
 * @param {boolean} [isCorrected] The player has finished the reading, so its one solution needs no setter's.
 * @returns {Promise<Findings>}
 */
async function findingsOf(puzzle, max_nodes, signal, isCorrected) {
  const unread = await unreadFindings(puzzle, signal);
  const { variant, solution: setters } = unread;
  if (hasUnread(puzzle) && !setters && !isCorrected) return unread;
  const solved = await call({ op: "solve", puzzle, max_nodes }, signal);
  const [status, solution] = [solved.status, solved.status === "unique" ? solved.solution : null];
  if (hasUnread(puzzle) && (status !== "unique" || String(solution) !== String(setters ?? solution)))
    return unread;
  const card = solution && (await call({ op: "grade", puzzle, max_nodes }, signal));
  if (card?.status !== "unique") return { ...unread, status, solution };
  const band = isChallenge(puzzle) ? BANDS.length - 1 : card.band_index;
  const by_trial = card.issues.some(({ code }) => code === "trial");
  return { variant, status, solution, band, minutes: card.time, by_trial };
}

/**
 * What is known of a puzzle whose rules cannot be trusted.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Findings>}
 */
async function unreadFindings(puzzle, signal) {
  const variant = variantOf(await call({ op: "describe", puzzle }, signal));
  return { variant, status: "unread", solution: storedSolution(puzzle), band: null };
}

/**
 * A game in progress, with what is now known of its puzzle: it may have begun before anything was seen to be
 * unread, from a file without the solution, or on another reading.
 * @param {Save} save
 * @param {Omit<PuzzleFacts, "daily">} facts
 * @returns {Save}
 */
export function revised(save, facts) {
  const isUnscored = save.band === null && (save.status === "unique" || !save.source);
  const [band, auto_notes] = [isUnscored ? null : facts.band, save.auto_notes && facts.status !== "unread"];
  const next = { ...save, ...facts, source: facts.source ?? save.source, band, auto_notes };
  if (JSON.stringify(next) !== JSON.stringify(save)) new Game(next).stamp();
  return next;
}

const randomSeed = () => String(crypto.getRandomValues(new BigUint64Array(1))[0]);

/**
 * @param {GeneratorOptions} options
 * @param {AbortSignal} signal
 * @param {string} [seed]
 * @returns {Promise<Puzzle>}
 */
export async function generatedPuzzle(options, signal, seed = randomSeed()) {
  return (await call({ op: "generate", request: options, seed }, signal)).puzzle;
}

/**
 * A game on a new puzzle.
 * @param {GeneratorOptions} options
 * @param {AbortSignal} signal
 */
export async function generatedGame(options, signal) {
  return gameOf(await generatedPuzzle(options, signal), signal, { isOwn: true });
}

/**
 * The game that greets a first visit. On the static site it needs no engine: see scripts/starters.js.
 * @param {AbortSignal} signal
 */
export async function starterGame(signal) {
  const seed = starterSeeds.at(Math.random() * starterSeeds.length);
  const save = await gameOf(await generatedPuzzle({ level: "easy" }, signal, seed), signal, { isOwn: true });
  store.put(Object.assign(save, { unasked: true }));
  return save;
}

/**
 * The game of a day. Once begun it is the same game, even if a new release would make another puzzle.
 * @param {string} date
 * @param {AbortSignal} signal
 */
export async function dailyGame(date, signal) {
  const begun = store.list().saves.find((save) => save.daily === date);
  if (begun) return begun;
  const record = hasServer ? null : await dailyRecord(date, signal);
  const { puzzle } = record
    ? firstPuzzle(await readPuzzles(record, signal))
    : await call({ op: "daily", date }, signal);
  return gameOf(puzzle, signal, { daily: date, isOwn: true });
}

/**
 * The puzzles and the bad records in a text or a file of any format. It throws if there is no puzzle.
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @param {{ search?: boolean }} [options]
 * @returns {Promise<{ entries: ReadEntry[], more: boolean }>}
 */
export async function readPuzzles(source, signal, options) {
  const { isCut, ...content } =
    typeof source === "string" ? { text: source, isCut: false } : await startOf(source);
  const found = await call({ op: "read", ...content, ...options }, signal);
  if (isCut && !found.more) {
    // The last record was cut where the reading stopped.
    found.entries.pop();
    found.more = true;
    if (found.entries.length === 0)
      throw new Error("Only 3 MB of a file are read, and they hold no whole puzzle.");
  }
  firstPuzzle(found);
  return found;
}

/** @param {{ entries: ReadEntry[] }} found */
export function firstPuzzle({ entries }) {
  const { puzzle, progress } = entries.find((entry) => entry.puzzle) ?? {};
  if (!puzzle) throw new Error(entries[0]?.error?.message ?? "No puzzle was found there.");
  return { puzzle, progress };
}

/**
 * The game of the share link that the page was opened with, if it was.
 * @param {AbortSignal} signal
 * @param {{ keepsSolved?: boolean }} [extras]
 */
export async function linkedGame(signal, extras) {
  if (!new URLSearchParams(location.search).has("pm")) return null;
  const link = location.origin + location.pathname + location.search;
  return gameOf(firstPuzzle(await readPuzzles(link, signal)).puzzle, signal, extras);
}

/**
 * As much of a file as one request can carry.
 * @param {File} file
 */
async function startOf(file) {
  if (file.type.startsWith("image/"))
    throw new Error("This is a picture, not text. Paste or drop it on Play to have it read.");
  const start = await textOf(file.slice(0, MOST_BYTES));
  let text = start;
  while (new Blob([JSON.stringify(text)]).size > MOST_SENT)
    text = text.slice(0, text.lastIndexOf("\n", text.length * 0.9) + 1);
  return { text, file_name: file.name, isCut: file.size > MOST_BYTES || text !== start };
}
