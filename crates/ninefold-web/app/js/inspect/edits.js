// Edits of a valid document's text. Each splices only its own span, so the setter's formatting survives.

import { itemsOf, outlineOf } from "./outline.js";

/** @import { Rule } from "#api" */

/**
 * @param {string} text
 * @param {import("./outline.js").Span} span
 * @param {string} insert
 */
const splice = (text, { start, end }, insert) => text.slice(0, start) + insert + text.slice(end);

/** @param {Rule} rule */
const oneLine = (rule) => JSON.stringify(rule, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");

/**
 * @param {string} text
 * @param {number[]} positions
 * @param {number} digit 0 empties the cells.
 */
export function withGivens(text, positions, digit) {
  const entries = itemsOf(outlineOf(text), "givens");
  const backwards = positions.toSorted((a, b) => b - a);
  return backwards.reduce((edited, position) => splice(edited, entries[position], String(digit)), text);
}

/**
 * @param {string} text
 * @param {Rule} rule
 * @param {number} [index] The rule that it replaces. Without one it goes last.
 */
export function withRule(text, rule, index) {
  const outline = outlineOf(text);
  const rules = itemsOf(outline, "rules");
  if (index !== undefined) return splice(text, rules[index], oneLine(rule));
  const end = rules.at(-1)?.end ?? (outline.root?.children.get("rules")?.start ?? 0) + 1;
  return splice(text, { start: end, end }, `${rules.length > 0 ? "," : ""}\n  ${oneLine(rule)}`);
}

/**
 * @param {string} text
 * @param {number} index
 */
export function withoutRule(text, index) {
  const rules = itemsOf(outlineOf(text), "rules");
  const [before, rule, after] = [rules[index - 1], rules[index], rules[index + 1]];
  if (before) return splice(text, { start: before.end, end: rule.end }, "");
  return splice(text, { start: rule.start, end: after?.start ?? rule.end }, "");
}

/**
 * Raises `format_version` to at least this.
 * @param {string} text
 * @param {number} version
 */
export function withVersion(text, version) {
  const span = outlineOf(text).root?.children.get("format_version");
  return span && Number(text.slice(span.start, span.end)) < version
    ? splice(text, span, String(version))
    : text;
}
