// The key to a board: which colour or mark is which rule. Each swatch is cut from the board's own drawing.

import { kindOf } from "../board/kinds.js";
import { call } from "../engine/client.js";
import { h, svg } from "../shell/dom.js";

/** @import { KindRow, Rule } from "#api" */

/** Grids and their houses need no key. */
const PLAIN = ["box_grid", "grid", "box", "row", "column"];
/** In cells: the least that a swatch shows, and the room round its shape, since a bounding box omits the stroke. */
const [LEAST, MARGIN] = [0.5, 0.4];

/**
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 */
export async function clueKey({ puzzle, element }, signal) {
  const drawn = puzzle.rules
    .map((rule, index) => ({ rule, shapes: [...element.querySelectorAll(`[data-rule="${index}"]`)] }))
    .filter(({ rule, shapes }) => shapes.length > 0 && !PLAIN.includes(rule.type) && !isInvisible(rule));
  if (drawn.length === 0) return null;
  const { kinds } = await call({ op: "kinds" }, signal);
  /** The smallest example of each look. @type {Map<string, typeof drawn[0]>} */
  const examples = new Map();
  for (const each of drawn) {
    const look = `${labelOf(kinds, each.rule)} ${coloursOf(each.shapes)}`;
    const known = examples.get(look);
    if (!known || sizeOf(each.rule) < sizeOf(known.rule)) examples.set(look, each);
  }
  const cell = Number(element.querySelector("[data-cell-size]")?.getAttribute("data-cell-size"));
  const items = [...examples.values()].map(({ rule, shapes }) =>
    h("li", {}, swatch(shapes, cell), labelOf(kinds, rule)),
  );
  return h("ul", { class: "clue-key", "aria-label": "Key" }, items);
}

/** @param {Rule} rule A link's own drawing may show it instead. */
const isInvisible = ({ style }) => Object(style).opacity === 0;

/** @param {Rule} rule */
const sizeOf = ({ cells, lines }) => [cells, lines].flat(3).length;

/**
 * The heading under which Rules explains it, and what sets it apart there, such as a dot's colour.
 * @param {KindRow[]} kinds
 * @param {Rule} rule
 */
function labelOf(kinds, rule) {
  const { heading, noun = rule.type, parameters = [], type, gesture } = kindOf(kinds, rule) ?? {};
  if (!heading) return noun[0].toUpperCase() + noun.slice(1);
  const choice = parameters.find(({ key, choices }) => choices && key !== "side" && key in rule);
  const isShared = type === "cell" || (gesture === "corner" && type === "sum");
  const detail = choice ? rule[choice.key] : isShared && noun;
  return detail ? `${heading}: ${detail}` : heading;
}

/** @param {Element[]} shapes A line that crosses another has a halo, which is no part of its look. */
function coloursOf(shapes) {
  const paths = shapes.flatMap((shape) => [...shape.querySelectorAll("path:not(.nf-stroke-paper)")]);
  return [
    ...new Set(paths.flatMap((path) => [path.getAttribute("fill"), path.getAttribute("stroke")])),
  ].sort();
}

/**
 * @param {Element[]} shapes
 * @param {number} cell A cell's side, in the drawing's units.
 */
function swatch(shapes, cell) {
  const copies = shapes.map((shape) => /** @type {Element} */ (shape.cloneNode(true)));
  for (const copy of copies) copy.removeAttribute("data-rule");
  const picture = /** @type {SVGSVGElement} */ (
    svg("svg", { class: "ninefold", "aria-hidden": "true" }, copies)
  );
  // Only what is in the page can be measured.
  const { x, y, width, height } = document.body.appendChild(picture).getBBox();
  picture.remove();
  const side = Math.max(width, height, LEAST * cell) + MARGIN * cell;
  picture.setAttribute("viewBox", `${x + (width - side) / 2} ${y + (height - side) / 2} ${side} ${side}`);
  return picture;
}
