// The player's own position, as cell views.

import { positionOf } from "../board/positions.js";
import { candidatesOf } from "../game/candidates.js";
import { listOf } from "../game/digits.js";
import { marksAt } from "../game/pen-marks.js";
import { settings } from "../shell/settings.js";

/** @import { Session } from "./session.js" */

/**
 * Which cells see each other, and the digits that both the puzzle and the player's notes leave each.
 * @param {Session} session
 * @returns {import("#api").Peers}
 */
export function notedTopology({ game, topology: { peers, allowed } }) {
  const noted = (/** @type {number[]} */ digits, /** @type {number} */ position) =>
    game.allowedByNotes(position).filter((digit) => digits.includes(digit));
  return { peers, allowed: allowed.map(noted) };
}

/**
 * @param {Session} session
 * @param {number[]} selected
 * @param {number[]} pen Each position's bits.
 */
export function playViews(session, selected, pen) {
  const { game, save, topology, conflicts } = session;
  const { grid, range } = game;
  const chosen = [...new Set(selected.map((position) => grid[position]))];
  const equal = settings.equal && chosen.length === 1 && range.isDigit(chosen[0]) ? Number(chosen[0]) : NaN;
  const broken = conflicts.flatMap(({ cells }) => cells.map((cell) => positionOf(save.puzzle, cell)));
  const groups = Object.entries({
    peer: new Set(settings.peers ? commonPeers(topology.peers, selected) : []),
    conflict: new Set(settings.conflicts ? broken : []),
    wrong: new Set(settings.mistakes ? game.wrong : []),
  });
  const automatic = save.auto_notes ? candidatesOf(grid, notedTopology(session), range.blank) : null;
  const hasPen = pen.some(Boolean);
  return game.cells.map((marks, position) => {
    const flags = groups.flatMap(([flag, positions]) => (positions.has(position) ? flag : []));
    if (!game.isOpen(position)) flags.push("given");
    if (grid[position] === equal) flags.push("equal");
    // A keypad of more than nine notes is too small to read.
    const notes = automatic
      ? { [save.puzzle.digits > 9 ? "centre" : "candidates"]: automatic[position] }
      : {
          corner: range.digitsIn(marks.corner),
          centre: range.digitsIn(marks.centre),
          candidates: limitsOf(session, position),
        };
    const roles = Object.values(notes).flat().includes(equal) ? { [equal]: "equal" } : {};
    const drawn = hasPen
      ? marksAt(save.puzzle, position).filter((mark) => pen[mark.position] & mark.bit)
      : [];
    const digit = grid[position] ?? range.blank;
    return {
      digit,
      ...notes,
      roles,
      colours: listOf(marks.colours),
      pen: drawn.map(({ name }) => name),
      flags,
    };
  });
}

/**
 * The puzzle's own pencil marks in a cell, until the player writes notes there.
 * @param {Session} session
 * @param {number} position
 */
function limitsOf({ game, save, topology }, position) {
  const [allowed, { corner, centre }] = [topology.allowed[position], game.cells[position]];
  return allowed.length < save.puzzle.digits && !game.fogged.has(position) && !corner && !centre
    ? allowed
    : [];
}

/**
 * The cells that all the selected ones see.
 * @param {number[][]} peers
 * @param {number[]} selected
 */
function commonPeers(peers, [first, ...others]) {
  return (peers[first] ?? []).filter((peer) => others.every((position) => peers[position].includes(peer)));
}
