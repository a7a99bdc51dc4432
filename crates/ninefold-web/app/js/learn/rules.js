// The rules of the classic game, and the words that hints use.

import { Board } from "../board/board.js";
import { blankPicture, picture, solvedIn } from "../board/picture.js";
import { placeOf } from "../board/positions.js";
import { call } from "../engine/client.js";
import { samples } from "../engine/samples.js";
import { upTo } from "../game/digits.js";
import { fill, h } from "../shell/dom.js";
import { RULES, learntButton } from "./path.js";

/** @type {[string, string, (place: number[]) => boolean][]} */
const HOUSES = [
  ["row", "holds each of the digits 1 to 9 once.", ([row]) => row === 3],
  ["column", "does the same, from top to bottom.", ([, col]) => col === 6],
  ["box", "of three cells by three does too.", ([row, col]) => row < 3 && col >= 3 && col < 6],
];

const WORDS = [
  ["Given", "A digit that is printed at the start. It never changes."],
  ["House", "A row, a column, a box, or any other set of cells that holds each digit once."],
  ["r4c7", "The cell in row 4 and column 7, counted from the top left."],
  ["Sees", "Two cells see each other if a rule forbids them the same digit."],
  ["Candidate", "A digit that a cell might still hold. Players write candidates small, as notes."],
  [
    "Strong link",
    "Two candidates of which at least one is true, such as a digit's last two places in a house.",
  ],
  [
    "Weak link",
    "Two candidates of which at most one is true, such as one digit in two cells that see each other.",
  ],
  [
    "Almost locked set",
    "Cells of one house that have, between them, just one candidate more than there are cells.",
  ],
];

const LEAD =
  "Fill every empty cell with a digit. A proper puzzle has exactly one solution, and reasoning is enough to reach it. " +
  "Other sizes work alike: a 6×6 grid takes 1 to 6.";

const NUMBERING = " in reading order: 1 to 3 across the top, down to 9 at the bottom right.";

const FIRST_MOVE =
  "Pick a digit and a box that lacks it. Rule out each cell whose row or column has that digit already. " +
  "If one cell is left, the digit goes there. Most easy puzzles need little else.";

/** @param {import("../shell/router.js").Visit} visit */
export async function showRules({ root, signal }) {
  const places = HOUSES.map(blankPicture);
  const figures = HOUSES.map(([house, rest], index) =>
    h("li", { class: "card" }, places[index], h("p", {}, h("strong", {}, `Every ${house}`), ` ${rest}`)),
  );
  const [numbered, steps] = [blankPicture(), h("div", { class: "row" })];
  figures.push(
    h("li", { class: "card" }, numbered, h("p", {}, h("strong", {}, "Boxes are numbered"), NUMBERING)),
  );
  const words = WORDS.map(([word, meaning]) => h("div", {}, h("dt", {}, word), h("dd", {}, meaning)));
  const onward = [
    h("a", { class: "button primary", href: "#/learn/techniques/HSI" }, "See it on a grid"),
    h("a", { class: "button", href: "#/learn/variants" }, "Meet the variants"),
  ];
  fill(
    root,
    h("header", {}, h("h1", {}, "How sudoku works"), h("p", {}, LEAD)),
    h("ul", { class: "tiles houses" }, figures),
    h("section", {}, h("h2", {}, "Your first move"), h("p", {}, FIRST_MOVE), fill(steps, onward)),
    h("section", {}, h("h2", {}, "The words that hints use"), h("dl", { class: "card glossary" }, words)),
  );
  steps.append(learntButton((await call({ op: "techniques" }, signal)).techniques, RULES.code));
  const [{ puzzle }] = await samples("variants", signal);
  for (const [index, [house, , contains]] of HOUSES.entries()) {
    const positions = [...puzzle.givens.keys()].filter((position) => contains(placeOf(puzzle, position)));
    const board = await Board.of(puzzle, signal);
    board.show(await solvedIn(puzzle, positions, signal));
    places[index].replaceWith(picture(board, `A grid with one ${house} filled in`));
  }
  const empty = await Board.of({ ...puzzle, givens: puzzle.givens.map(() => 0) }, signal);
  empty.element.append(
    h(
      "div",
      { class: "box-numbers" },
      upTo(9).map((box) => h("span", {}, String(box))),
    ),
  );
  numbered.replaceWith(picture(empty, "A grid with a number in each box"));
}
