// The dialog in which a kind of rule is chosen.

import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { TOOLS } from "./gestures.js";
import { titleOf } from "./kinds.js";

/** @import { Kind } from "./gestures.js" */

/** @param {string} words */
const plain = (words) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** With its gaps for a clue's own values, a shorter sentence says nothing. */
const LEAST_WORDS = 10;

/** @param {Kind} kind Its rule in words, or else the variant that it makes. */
export function wordsOf({ sentence = "", heading = "", parameters }) {
  const usual = parameters.find((each) => typeof each.default === "number")?.default;
  const words = sentence
    .replace(/^The (cells|segments) \{\w+\}/, "Its $1")
    .replace(/(?<=\b[Ii]n )\{cells\}|(?<=^In )\{\w+\}/g, "its cells")
    .replaceAll("{value}", String(usual ?? "n"))
    // A gap with no space before it holds an optional clause.
    .replace(/(?<=[\w.}])\{\w+\}/g, "")
    .replace(/\{\w+\}\.?/g, "…");
  return words.includes("…") && words.split(" ").length < LEAST_WORDS ? heading : words;
}

/**
 * @param {Kind[]} kinds
 * @param {(kind: Kind) => unknown} onChoose
 */
export function openPalette(kinds, onChoose) {
  const named = kinds.map((kind) => /** @type {const} */ ([kind, titleOf(kind, kinds)]));
  const titles = new Map(named.sort(([, a], [, b]) => a.localeCompare(b, "en")));
  const choose = (/** @type {Kind} */ kind) => {
    close();
    onChoose(kind);
  };
  const entry = (/** @type {Kind} */ kind) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => choose(kind) },
        h("strong", {}, titles.get(kind) ?? ""),
        h("small", {}, wordsOf(kind)),
      ),
    );
  /** The best match first. @type {Kind[]} */
  let found = [];
  const show = () => {
    const query = plain(search.value);
    const rank = (/** @type {Kind} */ kind) => {
      const [title, names] = [plain(titles.get(kind) ?? ""), plain(`${kind.heading ?? ""} ${kind.key}`)];
      const ways = [
        title === query,
        title.startsWith(query),
        (title + names).includes(query),
        plain(wordsOf(kind)).includes(query),
      ];
      return ways.indexOf(true);
    };
    found = [...titles.keys()].filter((kind) => rank(kind) >= 0).sort((a, b) => rank(a) - rank(b));
    const headings = query ? ["Matches"] : [...new Set(Object.values(TOOLS).map(({ title }) => title))];
    const section = (/** @type {string} */ title) => [
      h("h3", {}, title),
      h("ul", {}, found.filter(({ gesture }) => query || TOOLS[gesture].title === title).map(entry)),
    ];
    fill(
      list,
      found.length > 0
        ? headings.flatMap(section)
        : h("p", {}, "No kind has that name. A custom rule can state almost any."),
    );
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !search.value || !found[0]) return;
    event.preventDefault();
    choose(found[0]);
  };
  const search = h("input", {
    type: "text",
    "aria-label": "Find a rule",
    placeholder: `Find one of ${kinds.length} kinds`,
    autofocus: true,
    oninput: show,
    onkeydown,
  });
  const list = h("div", { class: "palette" });
  show();
  const { close } = openDialog("Add a rule", search, list);
}
