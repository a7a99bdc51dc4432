// The arrows of a chain: solid for a strong link, dashed for a weak one.

import { svg } from "../shell/dom.js";

/** @import { LinkEnd } from "#api" */
/** @typedef {{ x: number, y: number }} Point */

/** In cells: the gap round a candidate, the length of a head, and how far an arrow bows at most. */
const [GAP, HEAD, BOW] = [0.16, 0.13, 0.35];

/**
 * @param {{ from: LinkEnd, to: LinkEnd, strong: boolean }} link
 * @param {(cell: string, digit: number) => Point} centre
 */
export function linkArrow({ from, to, strong }, centre) {
  const points = (/** @type {LinkEnd} */ end) => end.cells.map((cell) => centre(cell, end.digit));
  const pairs = points(from).flatMap((start) => points(to).map((end) => [start, end]));
  const [start, end] = pairs.reduce((a, b) => (distance(b[0], b[1]) < distance(a[0], a[1]) ? b : a));
  const length = distance(start, end);
  if (length <= 2 * GAP + HEAD) return null;
  // The bow keeps an arrow off the candidates that lie between its ends.
  const bend = Math.min(BOW / length, 0.15);
  const control = {
    x: (start.x + end.x) / 2 + (end.y - start.y) * bend,
    y: (start.y + end.y) / 2 - (end.x - start.x) * bend,
  };
  const [tail, tip, neck] = [
    toward(start, control, GAP),
    toward(end, control, GAP),
    toward(end, control, GAP + HEAD),
  ];
  const [dx, dy] = [(tip.y - neck.y) / 2, (neck.x - tip.x) / 2];
  return svg(
    "g",
    { class: strong ? "strong" : "weak" },
    svg("path", { d: `M${tail.x} ${tail.y}Q${control.x} ${control.y} ${neck.x} ${neck.y}` }),
    svg("polygon", {
      points: `${tip.x},${tip.y} ${neck.x + dx},${neck.y + dy} ${neck.x - dx},${neck.y - dy}`,
    }),
  );
}

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Point} start
 * @param {Point} goal
 * @param {number} length
 */
function toward(start, goal, length) {
  const share = length / distance(start, goal);
  return { x: start.x + (goal.x - start.x) * share, y: start.y + (goal.y - start.y) * share };
}
