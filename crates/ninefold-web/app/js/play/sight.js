// What a player may know of a puzzle. Under fog, conflicts, notes and highlights all come from this, and never from
// the whole puzzle.

import { call } from "../engine/client.js";
import { hasFog } from "../game/fog.js";

/** @import { Peers, Puzzle } from "#api" */

/**
 * @typedef {object} Sight
 * @property {string} key What it was worked out from.
 * @property {Puzzle} known The givens and rules that show.
 * @property {Peers} topology
 */

/** @param {import("../game/game.js").Game} game */
export const sightKey = ({ save, puzzleAsLit }) => JSON.stringify([save.status, puzzleAsLit]);

/**
 * @param {import("../game/game.js").Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Sight>}
 */
export async function sightOf(game, signal) {
  const [key, { puzzleAsLit: puzzle }, { status }] = [sightKey(game), game, game.save];
  const known = hasFog(puzzle) ? (await call({ op: "lit", puzzle }, signal)).puzzle : puzzle;
  const topology = await call({ op: "peers", puzzle: known }, signal);
  // An unread rule may change what a cell sees, even in its row.
  if (status === "unread") topology.peers = puzzle.givens.map(() => []);
  return { key, known, topology };
}
