// Brings a document's text up to date with a command. Only what changed is rewritten, so the setter's layout survives.

import { outlineOf } from "./outline.js";

/** @import { Puzzle } from "#api" */
/** @import { Place } from "./outline.js" */

/** The lists that have a line for each item. */
const TALL = ["rules", "decorations"];

/**
 * @param {string} text
 * @param {import("./outline.js").Span} span
 * @param {string} insert
 */
const splice = (text, { start, end }, insert) => text.slice(0, start) + insert + text.slice(end);

/** @param {unknown} value */
export const oneLine = (value) =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {string} text The text of `before`.
 * @param {Puzzle} before
 * @param {Puzzle} after
 */
export function rewritten(text, before, after) {
  /** @type {Record<string, any>[]} */
  const [old, fresh] = [before, after];
  for (const key of Object.keys({ ...old, ...fresh })) {
    if (isSame(old[key], fresh[key])) continue;
    const root = /** @type {Place} */ (outlineOf(text).root);
    const place = root.children.get(key);
    if (fresh[key] === undefined) text = withoutMember(text, root, key);
    else if (!place) text = withMember(text, root, `"${key}": ${written(key, after)}`, TALL.includes(key));
    else if (key === "givens" && isSame(before.board, after.board))
      text = withEntries(text, place, after.givens);
    else if (TALL.includes(key) && old[key].length && fresh[key].length) {
      text = withItems(text, place, old[key], fresh[key]);
    } else text = splice(text, place, written(key, after));
  }
  return text;
}

/**
 * A member's value, laid out as in the canonical text.
 * @param {string} key
 * @param {Puzzle & Record<string, any>} puzzle
 */
function written(key, puzzle) {
  const value = puzzle[key];
  if (TALL.includes(key)) return `[${value.map((/** @type {unknown} */ item) => `\n  ${oneLine(item)}`)}]`;
  if (key !== "givens") return oneLine(value);
  const { rows, cols } = puzzle.board;
  const row = (/** @type {number} */ at) => value.slice(at * cols, (at + 1) * cols).map(String);
  return `[${Array.from({ length: rows }, (_, at) => `\n    ${row(at).join(", ")}`)}]`;
}

/**
 * @param {string} text
 * @param {Place} root
 * @param {string} member
 * @param {boolean} isLast Otherwise it goes before the givens, where it is seen.
 */
function withMember(text, { children }, member, isLast) {
  const start = isLast ? [...children.values()].at(-1)?.end : children.get("givens")?.key?.start;
  return splice(text, { start: start ?? 0, end: start ?? 0 }, isLast ? `,\n ${member}` : `${member},\n `);
}

/**
 * @param {string} text
 * @param {Place} root
 * @param {string} key
 */
function withoutMember(text, { children }, key) {
  const [places, at] = [[...children.values()], [...children.keys()].indexOf(key)];
  if (at > 0) return splice(text, { start: places[at - 1].end, end: places[at].end }, "");
  return splice(text, { start: places[0].key?.start ?? 0, end: places[1].key?.start ?? 0 }, "");
}

/**
 * @param {string} text
 * @param {Place} list
 * @param {unknown[]} entries As many as the list has.
 */
function withEntries(text, list, entries) {
  const put = (/** @type {string} */ edited, /** @type {Place} */ place, /** @type {number} */ at) =>
    text.slice(place.start, place.end) === String(entries[at])
      ? edited
      : splice(edited, place, String(entries[at]));
  return [...list.children.values()].reduceRight(put, text);
}

/**
 * An item that stays keeps its text, and the gap before it.
 * @param {string} text
 * @param {Place} list
 * @param {unknown[]} old
 * @param {unknown[]} fresh
 */
function withItems(text, list, old, fresh) {
  const places = [...list.children.values()];
  const indexes = new Map(old.map((item, at) => [JSON.stringify(item), at]));
  const pieces = fresh.map((item, at) => {
    const was = indexes.get(JSON.stringify(item));
    const seat = was ?? (old.length === fresh.length ? at : 0);
    const gap = seat > 0 ? text.slice(places[seat - 1].end, places[seat].start) : ",\n  ";
    return (
      (at > 0 ? gap : "") +
      (was === undefined ? oneLine(item) : text.slice(places[was].start, places[was].end))
    );
  });
  return splice(text, { start: places[0].start, end: places[places.length - 1].end }, pieces.join(""));
}
