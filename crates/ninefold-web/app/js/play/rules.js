// A puzzle's rules in words: the engine's, the setter's, and what could not be read.

import { hasUnread, unreadOf } from "../game/puzzles.js";
import { h } from "../shell/dom.js";

/** @import { Description, Puzzle } from "#api" */

const SETTERS = "In the setter's words";

/** @param {[string, string]} section */
const paragraph = ([heading, text]) => h("p", {}, h("strong", {}, `${heading}. `), text);

/** @param {Puzzle} puzzle */
export const unreadList = (puzzle) =>
  h(
    "ul",
    { class: "unread", "aria-label": "Not read", tabindex: 0 },
    unreadOf(puzzle).map((item) => h("li", {}, item)),
  );

/**
 * The setter's words come first if something is unread, and otherwise only if they say something else.
 * @param {Puzzle} puzzle
 * @param {Description} description
 */
export function rulesCard(puzzle, { rules }) {
  const sections = Object.entries(rules);
  const words = puzzle.meta?.rules_text;
  const setters = typeof words === "string" && paragraph([SETTERS, words]);
  const isRepeat = sections.every(([, text]) => String(words).includes(text));
  const items = hasUnread(puzzle)
    ? [
        setters,
        h("h2", {}, "Not read"),
        unreadList(puzzle),
        h("h2", {}, "As read"),
        ...sections.map(paragraph),
      ]
    : [...sections.map(paragraph), !isRepeat && setters];
  return h("details", { class: "card rules", open: true }, h("summary", {}, "Rules"), items);
}
