// Every variant that can be played: its rule in words, and a puzzle with one clue filled in.

import { Board } from "../board/board.js";
import { blankPicture, picture, solvedIn } from "../board/picture.js";
import { placeOf } from "../board/positions.js";
import { call } from "../engine/client.js";
import { samples } from "../engine/samples.js";
import { startGame } from "../play/new-game.js";
import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

const LEAD =
  "Each builds on the classic rules, and most can be combined. " +
  "In every picture the tinted cells are filled in, to show the rule at work.";

/** Replaces the engine's description where that lists one puzzle's cells. @type {Record<string, string>} */
const PLAINER = {
  samurai: "Five classic grids overlap at their corners. A box that two grids share obeys both.",
  "odd-even": "A cell with a grey square holds an even digit, and one with a grey disc an odd digit.",
  disjoint: "No digit takes the same place in two boxes: the nine top left cells all differ, and so on.",
  chaos:
    "Find the nine regions too: each is joined by sides and holds every digit. A thick line is a border, and a " +
    "circled digit counts the cells of its region that it sees in its row and column, itself included.",
  "yin-yang":
    "Shade cells so that each colour is in one piece, and no 2×2 block has one colour. A dot parts two colours, " +
    "and a circled digit counts the cells of its colour that it sees in its row and column, itself included.",
};

/** The rules whose picture shows what the player must find. */
const SOUGHT = ["chaos", "yin_yang"];

/** For a rule between neighbours, the squared distances from a cell to those that it is about. */
const MOVES = new Map([
  ["antiknight", [5]],
  ["antiking", [1, 2]],
  ["nonconsecutive", [1]],
]);

/** @param {import("../shell/router.js").Visit} visit */
export async function showVariants({ root, signal }) {
  const variants = (await samples("variants", signal)).filter(({ name }) => name !== "classic");
  const tiles = h("ul", { class: "tiles variants" });
  const cards = variants.map(({ name, title, level, puzzle }) => {
    const [place, words] = [blankPicture(), h("p")];
    tiles.append(h("li", { class: "card" }, place, h("h2", {}, title), words, actions(name, title, level)));
    return { name, title, puzzle, place, words };
  });
  fill(root, h("header", {}, h("h1", {}, "Variants"), h("p", {}, LEAD)), tiles);
  // One at a time, so that the first are seen at once and the static site needs only two workers.
  for (const { name, title, puzzle, place, words } of cards) {
    const [board, { rules }] = await Promise.all([
      boardOf(puzzle, signal),
      call({ op: "describe", puzzle }, signal),
    ]);
    board.show(await solvedIn(puzzle, showcase(board), signal));
    place.replaceWith(picture(board, `A puzzle of the variant ${title}`));
    words.textContent = PLAINER[name] ?? Object.values(rules).slice(1).join(" ");
  }
}

/**
 * @param {import("#api").Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function boardOf(puzzle, signal) {
  const reply =
    puzzle.rules.some(({ type }) => SOUGHT.includes(type)) && (await call({ op: "solve", puzzle }, signal));
  return Board.of(
    puzzle,
    signal,
    reply && "solution" in reply ? { found: true, entries: reply.solution } : {},
  );
}

/**
 * @param {string} variant
 * @param {string} title
 * @param {string} [level]
 */
function actions(variant, title, level) {
  const play = button("Play", () => startGame({ variant, level }), { icon: "play" });
  play.ariaLabel = `Play ${title}`;
  const inspect = {
    class: "button quiet",
    href: `#/inspect/variants/${variant}`,
    "aria-label": `Inspect ${title}`,
  };
  return h("div", { class: "row" }, play, h("a", inspect, "Inspect"));
}

/**
 * The cells that show the variant best: the largest clue, a few if all are small, or where grids overlap.
 * @param {Board} board
 */
function showcase({ puzzle, ruleCells }) {
  const last = puzzle.rules[puzzle.rules.length - 1];
  if (last.type === "box_grid") {
    const grids = puzzle.rules.flatMap((rule) => ruleCells.reachOf(puzzle, rule));
    return grids.filter((position, index) => grids.indexOf(position) < index);
  }
  const moves = MOVES.get(String(last.kind));
  if (moves) {
    // At a box's corner, since a king in its middle would reach just that box.
    const middle = Math.sqrt(puzzle.digits);
    const distance = (/** @type {number} */ position) =>
      placeOf(puzzle, position).reduce((sum, at) => sum + (at - middle) ** 2, 0);
    return [...puzzle.givens.keys()].filter((position) => [0, ...moves].includes(distance(position)));
  }
  const clues = puzzle.rules
    .map((rule) => ruleCells.namedBy(puzzle, rule))
    .sort((a, b) => b.length - a.length);
  return clues[0].length > 2 ? clues[0] : clues.slice(0, 5).flat();
}
