// The kinds that can be set: the engine's rules, and the drawings, described alike.

import { kindOf } from "../board/kinds.js";
import { rangeOf } from "../game/digits.js";
import { namesIn } from "./cells.js";
import { TOOLS } from "./gestures.js";
import { boxShapes } from "./layout.js";

/** @import { ParameterRow, Puzzle } from "#api" */
/** @import { Kind } from "./gestures.js" */
/** @typedef {Record<string, any>} Clue A rule or a decoration. */
/** @typedef {Omit<ParameterRow, "type"> & { type: ParameterRow["type"] | "colour" | "measure" }} Parameter A `key` may be a path, such as `style.color`. */

/** @type {Parameter[]} */
const [COLOUR, FILL, WIDTH, LABEL, TEXT, SIZE, LAYER] = [
  { key: "style.color", type: "colour", optional: true },
  { key: "style.fill", type: "colour", optional: true },
  { key: "style.width", type: "measure", optional: true },
  { key: "label", type: "text", optional: true },
  { key: "text", type: "text", optional: true },
  { key: "size", type: "json", optional: true },
  { key: "layer", type: "choice", optional: true, choices: ["under", "over"] },
];

/** What any rule may have, with no change to its meaning. */
export const LOOKS = [LABEL, COLOUR, FILL];

/** @type {[string, string, "trace" | "spot", Parameter[]][]} */
const DRAWN = [
  ["line", "drawn line", "trace", [COLOUR, WIDTH, LAYER]],
  ["arrow", "drawn arrow", "trace", [COLOUR, WIDTH]],
  ["polygon", "polygon", "trace", [COLOUR, FILL, LAYER]],
  ["circle", "circle", "spot", [TEXT, COLOUR, FILL, SIZE, LAYER]],
  ["rect", "rectangle", "spot", [TEXT, COLOUR, FILL, SIZE, LAYER]],
  ["text", "text", "spot", [{ ...TEXT, start: "A" }, COLOUR, SIZE]],
];

/** @type {Kind[]} */
export const DRAWINGS = DRAWN.map(([kind, noun, gesture, parameters]) => ({
  key: `drawing:${kind}`,
  type: "drawing",
  kind,
  version: 1,
  noun,
  gesture,
  cell_keys: [gesture === "trace" ? "points" : "center"],
  parameters: /** @type {ParameterRow[]} */ (parameters),
}));

/** @param {Kind} kind The document's list that holds it. */
export const listOf = ({ type }) => (type === "drawing" ? "decorations" : "rules");

/**
 * @param {Kind[]} kinds
 * @param {"rules" | "decorations"} list
 * @param {Clue} clue
 * @returns {Kind | undefined}
 */
export function kindIn(kinds, list, clue) {
  if (list === "decorations") return DRAWINGS.find(({ kind }) => kind === clue?.kind);
  return kindOf(/** @type {import("#api").KindRow[]} */ (kinds), /** @type {import("#api").Rule} */ (clue));
}

/** @param {string} words */
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1).replaceAll("_", " ");

/**
 * A name that no other kind has.
 * @param {Kind} kind
 * @param {Kind[]} kinds
 */
export function titleOf({ key, noun, type }, kinds) {
  const [isShared, detail] = [
    kinds.some((other) => other.noun === noun && other.key !== key),
    key.split(":")[1],
  ];
  return capitalised(!isShared ? noun : detail ? `${noun} (${detail})` : type);
}

/**
 * The parameters that the gesture does not fill.
 * @param {Kind} kind
 * @returns {Parameter[]}
 */
export const parametersOf = ({ parameters, cell_keys }) =>
  parameters.filter(({ key }) => !cell_keys.includes(key));

/** @param {Kind} kind The parameter that figures typed on the grid go to. */
export const typedOf = (kind) =>
  parametersOf(kind).find(({ type }) => ["number", "digit", "digits"].includes(type));

/**
 * @param {Kind} kind
 * @param {Clue} clue
 */
export const shapeOf = ({ cell_keys }, clue) => cell_keys.map((key) => clue[key]);

/**
 * @param {Kind} kind
 * @param {Clue} clue
 * @param {unknown[]} shape
 * @returns {Clue}
 */
export const withShape = ({ cell_keys }, clue, shape) => ({
  ...clue,
  ...Object.fromEntries(cell_keys.map((key, at) => [key, shape[at]])),
});

/**
 * The cells that a clue stands on.
 * @param {Kind} kind
 * @param {Clue} clue
 */
export const cellsOf = (kind, clue) => (TOOLS[kind.gesture].cells ?? namesIn)(shapeOf(kind, clue));

/**
 * A clue of the kind that lacks only its cells. A file may leave out a line's default only with nine digits, so every
 * default is written.
 * @param {Kind} kind
 * @param {Puzzle} puzzle
 * @returns {Clue}
 */
export function blankOf(kind, puzzle) {
  const { lowest } = rangeOf(puzzle);
  /** @param {Parameter} parameter */
  const plain = ({ type, least = 0, choices = [] }) =>
    /** @type {Record<string, unknown>} */ ({
      number: Math.max(least, 1),
      digit: lowest,
      digits: [lowest],
      choice: choices[0],
      cells: [],
      shape: boxShapes(puzzle.digits)[0],
    })[type];
  const members = parametersOf(kind).map((each) => [
    each.key,
    each.optional ? each.start : (each.default ?? each.start ?? plain(each)),
  ]);
  const type = listOf(kind) === "rules" ? kind.type : undefined;
  return JSON.parse(JSON.stringify({ type, kind: kind.kind, of: kind.of, ...Object.fromEntries(members) }));
}

/**
 * @param {Clue} clue
 * @param {string} key
 */
export const valueAt = (clue, key) => key.split(".").reduce((value, name) => value?.[name], clue);

/**
 * @param {Clue} clue
 * @param {string} key
 * @param {unknown} value `undefined` removes the member, and any object that this leaves empty.
 * @returns {Clue}
 */
export function withValue(clue, key, value) {
  const [name, ...deeper] = key.split(".");
  if (deeper.length > 0) {
    const inner = withValue(Object(clue[name]), deeper.join("."), value);
    value = Object.keys(inner).length > 0 ? inner : undefined;
  }
  return Object.fromEntries(
    Object.entries({ ...clue, [name]: value }).filter(([, each]) => each !== undefined),
  );
}
