// All the saved games as one file, `ninefold-games` version 1.

import { parseSave } from "./save.js";

/** @import { Save } from "./save.js" */
/** @import { Store } from "./store.js" */

/**
 * @param {Store} store
 * @param {object[]} [drafts]
 */
export function exportGames(store, drafts = []) {
  const { saves, unreadable } = store.list();
  const file = {
    format: "ninefold-games",
    format_version: 1,
    games: saves.filter((save) => !save.unasked),
    unreadable: unreadable.map(({ text }) => text),
    drafts: drafts.length > 0 ? drafts : undefined,
  };
  return `${JSON.stringify(file)}\n`;
}

/**
 * The content of a file of games, or `null` if the text is something else.
 * @param {string} text
 * @returns {{ format_version?: unknown, games?: unknown, unreadable?: unknown, drafts?: unknown } | null}
 */
export function backupIn(text) {
  try {
    const file = JSON.parse(text);
    if (file.format === "ninefold-game") return { format_version: 1, games: [file] };
    return file.format === "ninefold-games" ? file : null;
  } catch {
    return null;
  }
}

/**
 * Adds the games of a file. A game that is here already gives way only to a later state of itself; if the
 * two have gone different ways, both are kept.
 * @param {Store} store
 * @param {string} text
 */
export function importGames(store, text) {
  const file = backupIn(text);
  if (!file || !Array.isArray(file.games)) throw new Error("This is not a file of ninefold games.");
  if (file.format_version !== 1) throw new Error("Another release of ninefold wrote this file of games.");
  const texts = [...file.games.map((game) => JSON.stringify(game)), ...[file.unreadable ?? []].flat()];
  const tally = { added: 0, known: 0, refused: /** @type {string[]} */ ([]) };
  const { saves } = store.list();
  for (const [index, text] of texts.entries()) {
    try {
      tally[merge(store, parseSave(String(text)), saves) ? "added" : "known"]++;
    } catch (error) {
      tally.refused.push(`Game ${index + 1} was left out: ${/** @type {Error} */ (error).message}.`);
    }
  }
  return tally;
}

/**
 * @param {Store} store
 * @param {Save} save
 * @param {Save[]} before The games that were here before the import.
 * @returns {boolean} Whether the store changed.
 */
function merge(store, save, before) {
  // An earlier import may have kept a diverged copy under a suffixed id, so all ids with the same stem are
  // compared.
  const branches = before.flatMap(({ id }) => (trunkOf(id) === trunkOf(save.id) && store.load(id)) || []);
  if (branches.some((branch) => isAncestor(save, branch))) return false;
  const id = branches.find((branch) => isAncestor(branch, save))?.id ?? save.id;
  return place(store, { ...save, id });
}

/**
 * @param {Store} store
 * @param {Save} save
 * @returns {boolean} Whether the store changed.
 */
function place(store, save) {
  const present = store.load(save.id);
  if (present && leadsTo(save, present)) return false;
  if (present && !leadsTo(present, save)) return place(store, { ...save, id: `${save.id}-${save.updated}` });
  store.put(save);
  return true;
}

/** @param {string} id */
const trunkOf = (id) => id.replace(/(-\d+)+$/, "");

/**
 * Whether `later` is `earlier`, or records that play went on from it.
 * @param {Save} earlier
 * @param {Save} later
 */
function isAncestor(earlier, later) {
  if (earlier.fingerprint !== later.fingerprint) return false;
  if (earlier.updated === later.updated) return String(earlier.moves) === String(later.moves);
  return later.ancestors?.includes(earlier.updated) ?? false;
}

/**
 * Whether `later` is `earlier`, or is what became of it. Moves that were undone do not count.
 * @param {Save} earlier
 * @param {Save} later
 */
function leadsTo(earlier, later) {
  if (isAncestor(earlier, later)) return true;
  if (earlier.fingerprint !== later.fingerprint || earlier.updated > later.updated) return false;
  if (earlier.finished || later.finished) return !earlier.finished || earlier.finished === later.finished;
  return earlier.moves.slice(0, earlier.done).every((move, at) => String(move) === String(later.moves[at]));
}
