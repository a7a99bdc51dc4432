// The Games page: statistics, the games in progress, the history, and export and import.

import { Game } from "../game/game.js";
import { BANDS, scoreOf } from "../game/score.js";
import { records, streaks } from "../game/statistics.js";
import { clockText, dayOf, dayText, today } from "../game/time.js";
import { factsOf, titleOf } from "../game/titles.js";
import { button, download, fileButton, iconButton } from "../shell/controls.js";
import { confirmThen } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { textOf } from "../shell/files.js";
import { report } from "../shell/notices.js";
import { onGamesChange, reportUnreadable, store } from "../shell/storage.js";
import { downloadGames, offerBackup, restoreGames } from "./transfer.js";

/** @import { Save } from "../game/save.js" */
/** @import { Unreadable } from "../game/store.js" */
/** @import { Child } from "../shell/dom.js" */

const HISTORY_ROWS = 20;

/** @param {import("../shell/router.js").Visit} visit */
export function show({ root, signal }) {
  let rows = HISTORY_ROWS;
  const render = () => {
    const { saves, unreadable } = store.list();
    const solved = saves.filter((save) => save.finished);
    const open = saves.filter((save) => !save.finished && !save.unasked);
    const showMore = () => {
      rows *= 5;
      render();
    };
    const warning = h("div", { class: "slot" });
    if (solved.length + open.length > 0) offerBackup(warning);
    fill(
      root,
      header(render),
      warning,
      unreadable.map((each) => damaged(each, render)),
      figures(solved),
      section("In progress", open.length, "No game is in progress.", list(open, render)),
      section(
        "Best times",
        records(solved).length,
        "A solve without hints sets a best time.",
        bestTimes(solved),
      ),
      section(
        "History",
        solved.length,
        "Solved games will be listed here.",
        list(solved.slice(0, rows), render),
      ),
      solved.length > rows && button("Show more", showMore),
    );
  };
  onGamesChange(render, signal);
  render();
}

/** @param {() => void} render */
function header(render) {
  const load = (/** @type {File} */ file) => textOf(file).then(restoreGames).then(render, report);
  const actions = [button("Export", downloadGames, { icon: "download" }), fileButton("Import", load)];
  return h("header", { class: "row spread" }, h("h1", {}, "Games"), h("div", { class: "row" }, actions));
}

/** @param {Save[]} solved */
function figures(solved) {
  const { current, longest } = streaks(solved, today());
  const points = solved.reduce((sum, save) => sum + (scoreOf(save)?.total ?? 0), 0);
  const tiles = Object.entries({
    Solved: solved.length,
    Points: points,
    "Daily streak": current,
    "Longest streak": longest,
  });
  const tile = (/** @type {[string, number]} */ [name, value]) =>
    h("div", { class: "card" }, h("dt", {}, name), h("dd", {}, value.toLocaleString("en-GB")));
  return h("dl", { class: "figures" }, tiles.map(tile));
}

/**
 * @param {string} title
 * @param {number} count
 * @param {string} ifNone
 * @param {Child} content
 */
function section(title, count, ifNone, content) {
  const body = count > 0 ? content : h("p", { class: "none" }, ifNone);
  return h("section", { "aria-label": title }, h("h2", {}, title), h("div", { class: "card" }, body));
}

/**
 * @param {Save[]} saves
 * @param {() => void} render
 */
function list(saves, render) {
  const item = (/** @type {Save} */ save) => {
    const title = titleOf(save);
    const played = !save.daily && dayText(dayOf(new Date(save.updated)));
    const facts = [factsOf(save), played].filter(Boolean).join(" · ");
    const remove = () => confirmDeletion(save.id, "It also leaves your statistics.", render);
    return h(
      "li",
      {},
      h("a", { href: `#/play/${save.id}` }, h("strong", {}, title), h("small", {}, facts)),
      h(
        "span",
        { class: "standing" },
        h("strong", {}, clockText(save.seconds)),
        h("small", {}, standing(save)),
      ),
      iconButton("bin", `Delete ${title}`, remove),
    );
  };
  return h("ul", { class: "games" }, saves.map(item));
}

/** @param {Save} save */
function standing(save) {
  if (save.finished) return save.band === null ? "no score" : `${scoreOf(save)?.total} points`;
  const empty = (/** @type {Game} */ { grid, range }) => grid.filter((entry) => entry === range.blank).length;
  const [now, atStart] = [save, { ...save, done: 0 }].map((state) => empty(new Game(state)));
  return `${Math.max(0, Math.floor(100 - (100 * now) / (atStart || 1)))}% filled`;
}

/** @param {Save[]} solved */
function bestTimes(solved) {
  const heads = ["Puzzle", "Solved", "Best time", "Best score"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const rows = records(solved).map(({ variant, digits, band, solved: count, fastest, bestScore }) => {
    const kind = [h("strong", {}, variant), h("small", {}, `${digits}×${digits} · ${BANDS[band].name}`)];
    const values = [count, fastest ? clockText(fastest.seconds) : "–", bestScore];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, kind),
      values.map((value) => h("td", {}, String(value))),
    );
  });
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}

/**
 * @param {Unreadable} save
 * @param {() => void} render
 */
function damaged({ id, text, reason }, render) {
  const actions = [
    button("Download it", () => download(`ninefold-game-${id}.json`, text), { icon: "download" }),
    button("Delete it", () => confirmDeletion(id, "Download it first if it may be of use.", render), {
      icon: "bin",
    }),
  ];
  const words = h("p", {}, `A saved game cannot be read: ${reason}. It has been kept as it is.`);
  return h("div", { class: "callout row spread" }, words, h("div", { class: "row" }, actions));
}

/**
 * @param {string} id
 * @param {string} remark
 * @param {() => void} render
 */
function confirmDeletion(id, remark, render) {
  confirmThen("Delete this game?", `This cannot be undone. ${remark}`, "Delete", () => {
    store.remove(id);
    if (store.list().unreadable.length === 0) reportUnreadable();
    render();
  });
}
