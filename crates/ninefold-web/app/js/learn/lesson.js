// One technique: what it says, a position in which the engine found it, and a way to practise it.

import { Board, gridViews } from "../board/board.js";
import { stepViews } from "../board/steps.js";
import { call } from "../engine/client.js";
import { BANDS } from "../game/score.js";
import { startGameFrom } from "../play/new-game.js";
import { button, toggle, waiting } from "../shell/controls.js";
import { fill, h, styled } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { setTitle } from "../shell/router.js";
import { learntButton } from "./path.js";
import { practiceGame } from "./practice.js";

/** @import { ExampleReply, TechniqueRow } from "#api" */

/**
 * What each mark on the board means, by a selector that finds it there. Only a fish calls its spare candidates fins.
 * @param {ExampleReply["step"]} step
 */
const legendOf = ({ text }) => [
  [".cell.focus", "focus", "Cells of the pattern"],
  [".cell.house:not(.focus)", "house", "Where to look"],
  [".cell.cover:not(.focus)", "cover", "Where it acts"],
  [".cell.evidence", "evidence", "Digits that matter"],
  [".marked.on", "on", "Taken as true"],
  [".marked.off", "off", "Taken as false"],
  [".marked.blue", "blue", "Blue"],
  [".marked.green", "green", "Green"],
  [".marked.orange", "orange", "Orange"],
  [".marked.purple", "purple", "Purple"],
  [".marked.fin", "fin", /\bfins?\b/.test(text) ? "Fin" : "The deciding digit"],
  [".marked.eliminated", "eliminated", "Ruled out"],
  [".cell.placed", "placed", "Proved"],
  [".links .strong", "strong", "Strong link"],
  [".links .weak", "weak", "Weak link"],
];

/**
 * @param {HTMLElement} root
 * @param {TechniqueRow[]} techniques
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function showLesson(root, techniques, code, signal) {
  const index = techniques.findIndex((each) => each.code === code.toUpperCase());
  if (index < 0) throw new Error("There is no such technique. Learn has the list of them.");
  const [before, technique, after] = [-1, 0, 1].map((step) => techniques[index + step]);
  const { name, band, description } = technique;
  const [frame, worked] = [
    h("div", { class: "board-frame" }, waiting("Finding the example…")),
    h("div", { class: "slot" }),
  ];
  const makeGame = (/** @type {AbortSignal} */ signal) => practiceGame(technique, signal);
  const search = () =>
    startGameFrom(`Practise: ${name}`, "Looking for a fresh puzzle that needs it…", makeGame);
  const practise = button("Practise on a fresh puzzle", search, { icon: "play", kind: "primary" });
  const link = (/** @type {TechniqueRow | undefined} */ other, /** @type {"back" | "forward"} */ way) =>
    other &&
    h("a", { class: `button quiet ${way}`, href: `#/learn/techniques/${other.code}` }, icon(way), other.name);
  const onward = h(
    "nav",
    { class: "onward", "aria-label": "Other techniques" },
    link(before, "back"),
    link(after, "forward"),
  );
  const tags = h(
    "div",
    { class: "row" },
    h("span", { class: "badge" }, BANDS[band].name),
    h("code", {}, technique.code),
  );
  const header = h("header", {}, tags, h("h1", {}, name), h("p", {}, description));
  setTitle(name);
  fill(
    root,
    h(
      "article",
      { class: "lesson" },
      header,
      frame,
      h("div", { class: "stack" }, worked, practise, learntButton(techniques, technique.code), onward),
    ),
  );
  await showExample(
    await call({ op: "example", technique: technique.code }, signal),
    { frame, worked },
    signal,
  );
}

/**
 * @param {ExampleReply} example
 * @param {{ frame: HTMLElement, worked: HTMLElement }} places For the board, and for the words.
 * @param {AbortSignal} signal
 */
async function showExample({ puzzle, grid, candidates, step }, { frame, worked }, signal) {
  const board = await Board.of(puzzle, signal);
  // A step that only shades cells or joins them has no use for candidates.
  const needsCandidates =
    step.eliminations.length > 0 || (step.placements.length > 0 && step.band > 0) || step.code === "NSI";
  const position = { grid, candidates: needsCandidates ? candidates : [] };
  const answer = h("div", { class: "stack" });
  const clues = (step.rules ?? []).flatMap((rule) => [
    ...board.element.querySelectorAll(`[data-rule="${rule}"]`),
  ]);
  const reveal = (/** @type {boolean} */ isShown) => {
    answer.hidden = !isShown;
    for (const shape of clues) shape.classList.toggle("lit", isShown);
    if (isShown) board.show(stepViews(puzzle, position, step), { links: step.links });
    else board.show(gridViews(puzzle, grid, position.candidates));
  };
  reveal(true);
  board.element.classList.add("numbered");
  const keys = legendOf(step)
    .filter(([selector]) => board.element.querySelector(selector))
    .map(([, look, meaning]) => h("li", {}, h("i", { class: look }), meaning));
  fill(answer, h("p", { class: "reasoning" }, step.text), h("ul", { class: "legend" }, keys));
  fill(styled(frame, board.shape), board.element);
  const body = [h("h2", {}, "Worked example"), answer, toggle("Show the answer", true, reveal)];
  fill(worked, h("section", { class: "card worked" }, body));
}
