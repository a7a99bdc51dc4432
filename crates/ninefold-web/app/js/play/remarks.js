// What the page has to say of the present position: broken rules, mistakes, and a cage's combinations.

import { positionOf } from "../board/positions.js";
import { candidatesOf } from "../game/candidates.js";
import { combinations, fits } from "../game/combinations.js";
import { assumedOf, hasUnread, storedSolution } from "../game/puzzles.js";
import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { sentence } from "../shell/notices.js";
import { settings } from "../shell/settings.js";

/** @import { Player } from "./player.js" */
/** @import { Session } from "./session.js" */

const MOST_CONFLICTS = 2;
const MOST_COMBINATIONS = 60;

/** @type {Partial<Record<import("#api").Status, string>>} */
const DOUBTS = {
  multiple:
    "This puzzle has more than one solution. Any of them counts, but there are no hints and no score.",
  none: "This puzzle has no solution.",
  timeout: "This puzzle could not be proved to have one solution, so there are no hints and no score.",
};

const PROVISIONAL = "ninefold is still reading the rules. You can play meanwhile.";

/** @param {Session} session */
export function doubt({ save }) {
  const where = hasUnread(save.puzzle) ? "" : ": see Rules";
  const assumed = assumedOf(save.puzzle).length > 0 && `The meaning of some drawings was assumed${where}.`;
  const text = save.source?.provisional ? PROVISIONAL : [doubtText(save), assumed].filter(Boolean).join(" ");
  return text && h("p", { class: "callout", role: "note" }, text);
}

/** @param {Session["save"]} save */
function doubtText({ puzzle, status, solution, band, practice }) {
  if (practice) return "This position stops at the technique, and needs nothing harder. It has no score.";
  const unread = "ninefold could not read all of this puzzle: see Rules.";
  if (status === "unread") {
    return solution
      ? `${unread} Your grid is judged by the setter's solution, with no hints or score.`
      : `${unread} It cannot check your grid or tell you when it is right.`;
  }
  if (status !== "unique") return DOUBTS[status];
  const only = storedSolution(puzzle) ? "the setter's solution" : "one solution";
  if (hasUnread(puzzle)) return `${unread} What it did read leads to ${only} and no other.`;
  return band === null && "This game has no score, since it came with entries or could not be graded.";
}

/**
 * The faults that the player has asked to be told of, as sentences.
 * @param {Session} session
 */
export function faults({ conflicts, game, save, knowsRules }) {
  const isUnjudged =
    (!knowsRules || (game.fogged.size > 0 && conflicts.length === 0)) && !save.finished && game.isFull;
  const broken = settings.conflicts ? conflicts : [];
  const wrong = settings.mistakes ? game.wrong.length : 0;
  const sentences = [
    ...broken.slice(0, MOST_CONFLICTS).map(({ text }) => sentence(text)),
    broken.length > MOST_CONFLICTS && `And ${broken.length - MOST_CONFLICTS} more.`,
    wrong > 0 && (wrong === 1 ? "One entry is wrong." : `${wrong} entries are wrong.`),
    isUnjudged && save.solution && "The grid is full, but it is not the setter's solution.",
  ];
  const text = sentences.filter(Boolean).join(" ");
  if (isUnjudged && !text)
    return { text: "The grid is full. Check it against the rules yourself.", isNeutral: true };
  return { text, movesBack: wrong > 0 ? game.movesSinceSound : 0 };
}

/**
 * @param {ReturnType<typeof faults>} found
 * @param {Player} player
 */
export function faultsCard({ text, movesBack, isNeutral }, player) {
  const ways = movesBack ? h("div", { class: "row" }, mendingButtons(player)) : null;
  return text && h("div", { class: `callout stack ${isNeutral ? "" : "faults"}` }, h("p", {}, text), ways);
}

/**
 * The two ways to be rid of wrong entries.
 * @param {Player} player
 */
export function mendingButtons(player) {
  const { wrong, movesSinceSound: moves } = player.session.game;
  const mend = (/** @type {"eraseWrong" | "rewind"} */ way) => () => {
    player.act((game) => game[way]());
    player.focusBoard();
  };
  return [
    button(`Erase the wrong ${wrong.length === 1 ? "entry" : "entries"}`, mend("eraseWrong"), {
      icon: "erase",
    }),
    button(`Go back ${moves} ${moves === 1 ? "move" : "moves"}`, mend("rewind"), { icon: "undo" }),
  ];
}

/**
 * The combinations of each killer cage that holds all the selected cells.
 * @param {Session} session
 * @param {number[]} selected
 */
export function cageCards({ known: puzzle, game, topology, knowsRules }, selected) {
  if (!settings.combinations || !knowsRules || selected.length === 0) return [];
  return puzzle.rules.flatMap(({ type, sum, cells = [] }) => {
    if (type !== "cage" || sum === undefined) return [];
    const positions = cells.map((cell) => positionOf(puzzle, cell));
    if (!selected.every((position) => positions.includes(position))) return [];
    const { grid, range } = game;
    const candidates = candidatesOf(grid, topology, range.blank);
    const options = positions.map((at) => (range.isDigit(grid[at]) ? [Number(grid[at])] : candidates[at]));
    const all = combinations(
      { size: cells.length, sum, digits: range.highest, lowest: range.lowest },
      MOST_COMBINATIONS + 1,
    );
    const item = (/** @type {number[]} */ digits) => {
      const text = digits.join(range.highest > 9 ? " " : "");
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
