// Where puzzles come from, and what the engine says of one before it is played.

import { call } from "../engine/client.js";
import { dailyRecord } from "../game/dailies.js";
import { Game } from "../game/game.js";
import { forPlayers, hasUnread, looksOf, storedSolution } from "../game/puzzles.js";
import { newSave } from "../game/save.js";
import { variantOf } from "../game/titles.js";
import { textOf } from "../shell/files.js";
import { store } from "../shell/storage.js";
import { hasServer, starterSeeds } from "../site.js";

/** @import { GeneratorOptions, Grid, Puzzle, ReadEntry, Status } from "#api" */
/** @import { Save } from "../game/save.js" */

/** The node limit for proving an imported puzzle, set by hand. One that needs more can still be played, unproved. */
const MOST_NODES = 2_000_000;
/** The most that is read of a file. */
const MOST_BYTES = 3_000_000;
/** A server takes 4 MiB, and a text grows when it is written as JSON. */
const MOST_SENT = 4_000_000;

/**
 * The save of a puzzle: the one in progress if there is one, and otherwise a new one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {object} [extras]
 * @param {Grid} [extras.progress]
 * @param {string} [extras.daily]
 * @param {boolean} [extras.isOwn] This site made the puzzle.
 * @param {boolean} [extras.isExact] A game in progress will do only if its document is the same in every member.
 * @param {boolean} [extras.keepsSolved] A solved game will do, too.
 */
export async function gameOf(puzzle, signal, { progress, daily, isOwn, isExact, keepsSolved } = {}) {
  if (!puzzle.givens.includes(0)) throw new Error("This grid is full, so there is nothing to play.");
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
  const begun = () => (entries ? undefined : store.list().saves.find(isSame));
  const known = begun();
  if (known && (known.finished || !hasUnread(puzzle))) return known;
  const kept = forPlayers({ ...puzzle, solution: puzzle.solution ?? known?.puzzle.solution });
  const facts = { puzzle: kept, ...(await findingsOf(kept, isOwn ? undefined : MOST_NODES, signal)) };
  const latest = begun();
  const save = latest
    ? revised(latest, facts)
    : newSave({ ...facts, fingerprint, daily: daily ?? null }, entries);
  store.put(save);
  return save;
}

/**
 * Whether a file's entries are a game in progress. Some files carry their solution that way.
 * @param {Puzzle} puzzle
 * @param {Grid} progress
 * @param {AbortSignal} signal
 */
async function isUnderWay(puzzle, progress, signal) {
  if (progress.includes(0)) return progress.some((digit, at) => digit && !puzzle.givens[at]);
  if (hasUnread(puzzle)) return String(progress) !== String(puzzle.solution);
  return (await call({ op: "check", puzzle, answer: progress }, signal)).status !== "solved";
}

/**
 * What the engine says of a puzzle. With something unread, it is believed only where the setter's solution bears it out.
 * @param {Puzzle} puzzle
 * @param {number | undefined} max_nodes
 * @param {AbortSignal} signal
 * @returns {Promise<{ variant: string, status: Status, solution: Grid | null, band: number | null }>}
 */
async function findingsOf(puzzle, max_nodes, signal) {
  const variant = variantOf(await call({ op: "describe", puzzle }, signal));
  const setters = storedSolution(puzzle);
  const unread = { variant, status: /** @type {const} */ ("unread"), solution: setters, band: null };
  if (hasUnread(puzzle) && !setters) return unread;
  const solved = await call({ op: "solve", puzzle, max_nodes }, signal);
  const [status, solution] = [solved.status, solved.status === "unique" ? solved.solution : null];
  if (hasUnread(puzzle) && (status !== "unique" || String(solution) !== String(setters))) return unread;
  const card = solution && (await call({ op: "grade", puzzle, max_nodes }, signal));
  return { variant, status, solution, band: card?.status === "unique" ? card.band_index : null };
}

/**
 * A game in progress, with what is now known of its puzzle: it may have begun before anything was seen to be
 * unread, or from a file without the solution.
 * @param {Save} save
 * @param {Pick<Save, "puzzle" | "variant" | "status" | "solution" | "band">} facts
 * @returns {Save}
 */
function revised(save, facts) {
  const band = save.band === null ? null : facts.band;
  const next = { ...save, ...facts, band, auto_notes: save.auto_notes && facts.status !== "unread" };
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
 * @returns {Promise<{ entries: ReadEntry[], more: boolean }>}
 */
export async function readPuzzles(source, signal) {
  const { isCut, ...content } =
    typeof source === "string" ? { text: source, isCut: false } : await startOf(source);
  const found = await call({ op: "read", ...content }, signal);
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
    throw new Error("This is a picture, not text. Type or paste its digits.");
  const start = await textOf(file.slice(0, MOST_BYTES));
  let text = start;
  while (new Blob([JSON.stringify(text)]).size > MOST_SENT)
    text = text.slice(0, text.lastIndexOf("\n", text.length * 0.9) + 1);
  return { text, file_name: file.name, isCut: file.size > MOST_BYTES || text !== start };
}
