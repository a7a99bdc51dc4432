// The player's own position, as cell views.

import { positionOf } from "../board/positions.js";
import { candidatesOf } from "../game/candidates.js";
import { has, listOf } from "../game/digits.js";
import { settings } from "../shell/settings.js";

/** @import { Session } from "./session.js" */

/**
 * The automatic notes of each position, less those that the player has struck out.
 * @param {Session} session
 */
function automaticNotes({ game, topology }) {
  return candidatesOf(game.grid, topology).map((digits, position) =>
    digits.filter((digit) => !has(game.cells[position].struck, digit)),
  );
}

/**
 * @param {Session} session
 * @param {number[]} selected
 */
export function playViews(session, selected) {
  const { game, save, topology, conflicts } = session;
  const { grid } = game;
  const chosen = new Set(selected.map((position) => grid[position]));
  const equal = (settings.equal && chosen.size === 1 && [...chosen][0]) || -1;
  const broken = conflicts.flatMap(({ cells }) => cells.map((cell) => positionOf(save.puzzle, cell)));
  const groups = Object.entries({
    peer: new Set(settings.peers ? commonPeers(topology.peers, selected) : []),
    conflict: new Set(settings.conflicts ? broken : []),
    wrong: new Set(settings.mistakes ? game.wrong : []),
  });
  const automatic = save.auto_notes ? automaticNotes(session) : null;
  return game.cells.map((marks, position) => {
    const flags = groups.flatMap(([flag, positions]) => (positions.has(position) ? flag : []));
    if (save.puzzle.givens[position]) flags.push("given");
    if (grid[position] === equal) flags.push("equal");
    // A keypad of more than nine notes is too small to read.
    const notes = automatic
      ? { [save.puzzle.digits > 9 ? "centre" : "candidates"]: automatic[position] }
      : {
          corner: listOf(marks.corner),
          centre: listOf(marks.centre),
          candidates: limitsOf(session, position),
        };
    const roles = Object.values(notes).flat().includes(equal) ? { [equal]: "equal" } : {};
    return { digit: grid[position] ?? 0, ...notes, roles, colours: listOf(marks.colours), flags };
  });
}

/**
 * The puzzle's own pencil marks in a cell, until the player writes notes there.
 * @param {Session} session
 * @param {number} position
 */
function limitsOf({ game, save, topology }, position) {
  const [allowed, { corner, centre }] = [topology.allowed[position], game.cells[position]];
  return allowed.length < save.puzzle.digits && !corner && !centre ? allowed : [];
}

/**
 * The cells that all the selected ones see.
 * @param {number[][]} peers
 * @param {number[]} selected
 */
function commonPeers(peers, [first, ...others]) {
  return (peers[first] ?? []).filter((peer) => others.every((position) => peers[position].includes(peer)));
}
