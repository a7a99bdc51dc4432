// The end of a game: the score and its parts.

import { BANDS, scoreOf } from "../game/score.js";
import { isOnTime, records, streaks } from "../game/statistics.js";
import { clockText, today } from "../game/time.js";
import { h } from "../shell/dom.js";
import { store } from "../shell/storage.js";

/** @import { Save } from "../game/save.js" */
/** @import { Child } from "../shell/dom.js" */

/**
 * @param {Save} save
 * @param {Child[]} actions
 */
export function resultCard(save, actions) {
  const [score, message] = [scoreOf(save), save.puzzle.meta?.success_message];
  return h(
    "section",
    { class: "card result stack", "aria-label": "Result", tabindex: -1 },
    h("h2", {}, `Solved in ${clockText(save.seconds)}`),
    typeof message === "string" && h("p", { class: "success" }, message),
    score && h("p", { class: "total" }, h("strong", {}, score.total.toLocaleString("en-GB")), " points"),
    honours(save),
    score && parts(save, score),
    h("div", { class: "row" }, actions),
  );
}

/**
 * @param {Save} save
 * @param {NonNullable<ReturnType<typeof scoreOf>>} score
 */
function parts(save, { base, targetSeconds, factors }) {
  const times = (/** @type {number} */ factor) => `× ${factor.toFixed(2)}`;
  const rows = [
    ["Base", BANDS[Number(save.band)].name, String(base)],
    ["Time", `${clockText(save.seconds)}, target ${clockText(targetSeconds)}`, times(factors.time)],
    ["Mistakes", String(save.mistakes), times(factors.mistakes)],
    ["Hints", String(save.hints), times(factors.hints)],
  ];
  const row = (/** @type {string[]} */ [name, ...values]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      values.map((value) => h("td", {}, value)),
    );
  return h("table", { "aria-label": "The parts of the score" }, h("tbody", {}, rows.map(row)));
}

/** @param {Save} save */
function honours(save) {
  const { saves } = store.list();
  const isBest = records(saves).some(({ fastest, solved }) => fastest?.id === save.id && solved > 1);
  const { current } = streaks(saves, today());
  const earned = [isBest && "Your best time", isOnTime(save) && current > 0 && `${current}-day streak`];
  return h(
    "p",
    { class: "row" },
    earned.map((text) => text && h("span", { class: "badge" }, text)),
  );
}
