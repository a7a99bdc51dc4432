// Looks a rule up in the engine's table of descriptors.

/** @import { KindRow, Rule } from "#api" */

/**
 * A row's key is its type, and after a colon the `kind`, the `of` or the member that sets it apart.
 * @param {KindRow[]} kinds
 * @param {Rule} rule
 */
export function kindOf(kinds, rule) {
  const row = (/** @type {string} */ key) => kinds.find((kind) => kind.key === key);
  const marks = [rule.of, rule.kind, ...Object.keys(rule)];
  return marks.map((mark) => row(`${rule.type}:${mark}`)).find(Boolean) ?? row(rule.type);
}
