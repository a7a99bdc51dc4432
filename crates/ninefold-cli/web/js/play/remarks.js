// What the page has to say of the present position: broken rules, mistakes, and a cage's combinations.

import { positionOf } from "../board/positions.js";
import { candidatesOf } from "../game/candidates.js";
import { combinations, fits } from "../game/combinations.js";
import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { sentence } from "../shell/notices.js";
import { settings } from "../shell/settings.js";

/** @import { Session } from "./session.js" */

const MOST_CONFLICTS = 2;
const MOST_COMBINATIONS = 60;

const DOUBTS = {
  multiple:
    "This puzzle has more than one solution. Any of them counts, but there are no hints and no score.",
  none: "This puzzle has no solution.",
  timeout: "This puzzle could not be proved to have one solution, so there are no hints and no score.",
};

/** @param {Session} session */
export function doubt({ save }) {
  return save.status !== "unique" && h("p", { class: "callout", role: "note" }, DOUBTS[save.status]);
}

/**
 * The faults that the player has asked to be told of, as sentences.
 * @param {Session} session
 */
export function faults({ conflicts, game }) {
  const broken = settings.conflicts ? conflicts : [];
  const wrong = settings.mistakes ? game.wrong.length : 0;
  const sentences = [
    ...broken.slice(0, MOST_CONFLICTS).map(({ text }) => sentence(text)),
    broken.length > MOST_CONFLICTS && `And ${broken.length - MOST_CONFLICTS} more.`,
    wrong > 0 && (wrong === 1 ? "One entry is wrong." : `${wrong} entries are wrong.`),
  ];
  return { text: sentences.filter(Boolean).join(" "), canRewind: wrong > 0 };
}

/**
 * @param {ReturnType<typeof faults>} found
 * @param {() => unknown} rewind
 */
export function faultsCard({ text, canRewind }, rewind) {
  const way = canRewind && button("Back to the last sound position", rewind, { icon: "undo" });
  return text && h("div", { class: "callout faults stack" }, h("p", {}, text), way);
}

/**
 * The combinations of each killer cage that holds all the selected cells.
 * @param {Session} session
 * @param {number[]} selected
 */
export function cageCards({ save: { puzzle }, game, sight }, selected) {
  if (!settings.combinations || selected.length === 0) return [];
  return puzzle.rules.flatMap(({ type, sum, cells = [] }) => {
    if (type !== "cage" || sum === undefined) return [];
    const positions = cells.map((cell) => positionOf(puzzle, cell));
    if (!selected.every((position) => positions.includes(position))) return [];
    const { grid } = game;
    const candidates = candidatesOf(grid, sight);
    const options = positions.map((position) => (grid[position] ? [grid[position]] : candidates[position]));
    const all = combinations({ size: cells.length, sum, digits: puzzle.digits }, MOST_COMBINATIONS + 1);
    const item = (/** @type {number[]} */ digits) => {
      const text = digits.join(puzzle.digits > 9 ? " " : "");
      return h(
        "li",
        {},
        fits(digits, options) ? text : h("s", {}, text, h("span", { class: "unseen" }, " ruled out")),
      );
    };
    const more = all.length > MOST_COMBINATIONS && h("li", {}, "and more");
    const title = `${sum} in ${cells.length} ${cells.length === 1 ? "cell" : "cells"}`;
    const list = h("ul", {}, all.slice(0, MOST_COMBINATIONS).map(item), more);
    return h("div", { class: "card cage" }, h("h2", {}, title), list);
  });
}
