// Where puzzles come from, and what the engine says of one before it is played.

import { call } from "../engine/client.js";
import { newSave } from "../game/save.js";
import { store } from "../shell/storage.js";
import { hasServer } from "../site.js";

/** @import { Entry, Grid, Puzzle } from "../engine/types.js" */
/** @typedef {{ variant?: string, size?: number, level?: string, technique?: string }} Wish */

/** Bounds the proof of a stranger's puzzle. One that needs more can still be played, unproved. */
const MOST_NODES = 2_000_000;
/** The most that is read of a file: a server takes 4 MiB, and base64 adds a third. */
const MOST_BYTES = 3_000_000;

/**
 * The save of a puzzle: the one in progress if there is one, and otherwise a new one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {{ progress?: Grid, daily?: string, isOwn?: boolean }} [extras] `isOwn`: this site made the puzzle.
 */
export async function gameOf(puzzle, signal, { progress, daily, isOwn } = {}) {
  const { fingerprint } = await call({ op: "fingerprint", puzzle }, signal);
  const known = store
    .list()
    .saves.find(
      (save) => save.fingerprint === fingerprint && (daily ? save.daily === daily : !save.finished),
    );
  if (known && !progress) return known;
  const { type: variant } = await call({ op: "describe", puzzle }, signal);
  const max_nodes = isOwn ? undefined : MOST_NODES;
  const { status, solution = null } = await call({ op: "solve", puzzle, max_nodes }, signal);
  const card = solution && (await call({ op: "grade", puzzle, max_nodes }, signal));
  // A stored solution is the file's own claim, and would travel on in a shared link.
  const bare = { ...puzzle, solution: undefined };
  const band = card?.band_index ?? null;
  const save = newSave(
    { puzzle: bare, fingerprint, variant, status, solution, band, daily: daily ?? null },
    progress,
  );
  store.put(save);
  return save;
}

/**
 * @param {Wish} wish
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function generatedPuzzle(wish, signal) {
  const seed = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  return (await call({ op: "generate", request: wish, seed }, signal)).puzzle;
}

/**
 * A game on a new puzzle.
 * @param {Wish} wish
 * @param {AbortSignal} signal
 */
export async function generatedGame(wish, signal) {
  return gameOf(await generatedPuzzle(wish, signal), signal, { isOwn: true });
}

/**
 * The game of a day. Once begun it is the same game, even if a new release would make another puzzle.
 * @param {string} date
 * @param {AbortSignal} signal
 */
export async function dailyGame(date, signal) {
  const begun = store.list().saves.find((save) => save.daily === date);
  if (begun) return begun;
  const puzzle = (await exportedDaily(date, signal)) ?? (await call({ op: "daily", date }, signal)).puzzle;
  return gameOf(puzzle, signal, { daily: date, isOwn: true });
}

/**
 * The day's puzzle in the site's `dailies.jsonl`, if it has that file and the file has that day.
 * @param {string} date
 * @param {AbortSignal} signal
 */
async function exportedDaily(date, signal) {
  if (hasServer) return null;
  const response = await fetch("dailies.jsonl", { signal }).catch(() => null);
  const lines = response?.ok ? (await response.text()).split("\n") : [];
  // A record of `daily --json` has its date at the top, and a bare document in its `meta`.
  const dateOf = (/** @type {{ date?: string, meta?: { date?: string } }} */ day) =>
    day.date ?? day.meta?.date;
  const record = lines.find((line) => line.includes(date) && dateOf(JSON.parse(line)) === date);
  return record ? firstPuzzle(await readPuzzles(record, signal)).puzzle : null;
}

/**
 * The puzzles and the bad records in a text or a file of any format. It throws if there is no puzzle.
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @returns {Promise<{ entries: Entry[], more: boolean }>}
 */
export async function readPuzzles(source, signal) {
  const content =
    typeof source === "string"
      ? { text: source }
      : { base64: await base64Of(source), file_name: source.name };
  const found = await call({ op: "read", ...content }, signal);
  if (typeof source !== "string" && source.size > MOST_BYTES && !found.more) {
    // The last record was cut where the reading stopped.
    found.entries.pop();
    found.more = true;
    if (found.entries.length === 0)
      throw new Error("Only 3 MB of a file are read, and they hold no whole puzzle.");
  }
  firstPuzzle(found);
  return found;
}

/** @param {{ entries: Entry[] }} found */
export function firstPuzzle({ entries }) {
  const { puzzle, progress } = entries.find((entry) => entry.puzzle) ?? {};
  if (!puzzle) throw new Error(entries[0]?.error?.message ?? "No puzzle was found there.");
  return { puzzle, progress };
}

/**
 * The game of the share link that the page was opened with, if it was.
 * @param {AbortSignal} signal
 */
export async function linkedGame(signal) {
  if (!new URLSearchParams(location.search).has("pm")) return null;
  const link = location.origin + location.pathname + location.search;
  return gameOf(firstPuzzle(await readPuzzles(link, signal)).puzzle, signal);
}

/**
 * The engine detects the encoding, so it needs the bytes.
 * @param {File} file
 */
async function base64Of(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
