// A puzzle's rules in words: the engine's, the setter's, and what could not be read.

import { assumedOf, hasUnread, unreadOf } from "../game/puzzles.js";
import { h } from "../shell/dom.js";

/** @import { Description, Puzzle } from "#api" */

const SETTERS = "In the setter's words";

/** @param {[string, string]} section */
const paragraph = ([heading, text]) => h("p", {}, h("strong", {}, `${heading}. `), text);

/**
 * @param {string} label
 * @param {string[]} items
 */
const list = (label, items) =>
  h(
    "ul",
    { class: "unread", "aria-label": label, tabindex: 0 },
    items.map((item) => h("li", {}, item)),
  );

/** @param {Puzzle} puzzle */
export const unreadList = (puzzle) => list("Not read", unreadOf(puzzle));

/** @param {Puzzle} puzzle */
export const assumedList = (puzzle) => assumedOf(puzzle).length > 0 && list("Assumed", assumedOf(puzzle));

/**
 * The setter's words come first if something is unread or assumed, and otherwise only if they say something else.
 * @param {Puzzle} puzzle
 * @param {Description} description
 * @param {HTMLElement | null} key Which mark is which rule.
 */
export function rulesCard(puzzle, { rules }, key) {
  const assumptions = assumedList(puzzle);
  const assumed = assumptions ? [h("h2", {}, "Assumed"), assumptions] : [];
  const sections = Object.entries(rules);
  const words = puzzle.meta?.rules_text;
  const setters = typeof words === "string" && paragraph([SETTERS, words]);
  const isRepeat = sections.every(([, text]) => String(words).includes(text));
  const items = hasUnread(puzzle)
    ? [
        setters,
        h("h2", {}, "Not read"),
        unreadList(puzzle),
        ...assumed,
        h("h2", {}, "As read"),
        ...sections.map(paragraph),
      ]
    : assumptions && setters
      ? [setters, ...assumed, h("h2", {}, "As read"), ...sections.map(paragraph)]
      : [...sections.map(paragraph), !isRepeat && setters, ...assumed];
  return h("details", { class: "card rules", open: true }, h("summary", {}, "Rules"), key, items);
}
