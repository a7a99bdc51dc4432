// The guide's index: every technique by band, easiest first.

import { call } from "../engine/client.js";
import { BANDS } from "../game/score.js";
import { choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { showLesson } from "./lesson.js";
import { isLearnt, progressCard } from "./path.js";
import { VARIANT_FOR } from "./practice.js";
import { matches } from "./search.js";

/** @import { TechniqueRow } from "#api" */

const LEAD =
  "Every kind of step that a hint can give, easiest first. Each has a worked example, and puzzles to practise on.";

/** @type {[string, string][]} */
const KINDS = [
  ["all", "All"],
  ["classic", "Any sudoku"],
  ["variant", "Variants only"],
];

/** @param {import("../shell/router.js").Visit} visit */
export async function showTechniques({ root, path: [code], signal }) {
  const { techniques } = await call({ op: "techniques" }, signal);
  if (code) return showLesson(root, techniques, code, signal);
  /** What the list showed when it was left, if Back has led here. */
  const kept = { query: "", kind: "all", scroll: 0, ...history.state };
  const search = h("input", {
    type: "text",
    value: kept.query,
    placeholder: "Find a technique",
    "aria-label": "Find a technique",
  });
  const [bands, tally] = [h("div", { class: "bands" }), h("small", { role: "status" })];
  let { kind } = kept;
  const list = () => {
    const found = techniques.filter(({ code, name, description }) => {
      const text = `${code} ${name} ${description} ${VARIANT_FOR[code] ?? ""}`;
      const isOfKind = kind === "all" || kind === (VARIANT_FOR[code] ? "variant" : "classic");
      return isOfKind && matches(search.value, text);
    });
    tally.textContent = `${found.length} of ${techniques.length}`;
    fill(
      bands,
      BANDS.map((_, band) => section(band, found)),
    );
  };
  const onChange = (/** @type {string} */ chosen) => {
    kind = chosen;
    list();
  };
  search.addEventListener("input", list);
  const kinds = choice("Show", KINDS, { value: kind, onChange, look: "chips" });
  fill(
    root,
    h("header", {}, h("h1", {}, "Techniques"), h("p", {}, LEAD)),
    progressCard(techniques),
    h("div", { class: "row filters" }, search, kinds, tally),
    bands,
  );
  list();
  scrollTo(0, kept.scroll);
  root.addEventListener("click", () =>
    history.replaceState({ query: search.value, kind, scroll: scrollY }, ""),
  );
}

/**
 * @param {number} band
 * @param {TechniqueRow[]} techniques
 */
function section(band, techniques) {
  const card = (/** @type {TechniqueRow} */ { code, name, description }) => {
    const tag = isLearnt(code) ? h("em", { class: "badge" }, "Learnt") : h("code", {}, code);
    const words = [h("span", {}, h("strong", {}, name), tag), h("small", {}, description)];
    return h("li", {}, h("a", { class: "card", href: `#/learn/techniques/${code}` }, words));
  };
  const cards = techniques.filter((each) => each.band === band).map(card);
  const heading = h("h2", {}, BANDS[band].name);
  return cards.length > 0 && h("section", {}, heading, h("ul", { class: "tiles lessons" }, cards));
}
