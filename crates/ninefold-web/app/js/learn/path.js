// A way through the lessons: the rules, and then the techniques of any sudoku, easiest first.

import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { go } from "../shell/router.js";
import { changeSetting, settings } from "../shell/settings.js";
import { VARIANT_FOR } from "./practice.js";

/** @import { TechniqueRow } from "#api" */

export const RULES = { code: "rules", name: "The rules" };

/** @param {string} code */
export const isLearnt = (code) => settings.learnt.split(" ").includes(code);

/** @param {TechniqueRow[]} techniques */
const pathOf = (techniques) => [RULES, ...techniques.filter(({ code }) => !VARIANT_FOR[code])];

/** @param {{ code: string }} lesson */
const routeOf = ({ code }) => (code === RULES.code ? "learn/rules" : `learn/techniques/${code}`);

/**
 * How far the learner has come, and the way to the first lesson that is left.
 * @param {TechniqueRow[]} techniques
 */
export function progressCard(techniques) {
  const path = pathOf(techniques);
  const left = path.filter(({ code }) => !isLearnt(code));
  const done = path.length - left.length;
  const onward = (/** @type {typeof RULES} */ next) =>
    h(
      "a",
      { class: "button primary", href: `#/${routeOf(next)}` },
      `${done ? "Continue" : "Start"}: ${next.name}`,
    );
  const meter = h("progress", { value: done, max: path.length });
  const words = h("label", { class: "row" }, `Your path: ${done} of ${path.length} lessons`, meter);
  return h("div", { class: "card row spread" }, words, left.slice(0, 1).map(onward));
}

/**
 * Marks a lesson as learnt, and goes to the next that is not. A variant's technique leads to another variant's.
 * @param {TechniqueRow[]} techniques
 * @param {string} code
 */
export function learntButton(techniques, code) {
  const lessons = VARIANT_FOR[code]
    ? techniques.filter((each) => VARIANT_FOR[each.code])
    : pathOf(techniques);
  const finish = () => {
    if (!isLearnt(code)) changeSetting("learnt", `${settings.learnt} ${code}`.trim());
    const later = lessons.slice(lessons.findIndex((each) => each.code === code));
    const next = later.find((each) => !isLearnt(each.code));
    go(next ? routeOf(next) : "learn/techniques");
  };
  return button(isLearnt(code) ? "Next lesson" : "Mark as learnt, and go on", finish);
}
