// What a game is called.

import { BANDS } from "./score.js";
import { dayText } from "./time.js";

/** @import { Save } from "./save.js" */

/**
 * The engine's name for a kind of puzzle, with each variant named where it says only "Variant".
 * @param {import("#api").Description} description
 */
export function variantOf({ type, rules }) {
  const variants = Object.keys(rules).slice(1).sort();
  return type.replace(/\bVariant\b/, () => variants.join(" + "));
}

/** @param {Save} save */
export function titleOf({ puzzle, daily, variant }) {
  const title = puzzle.meta?.title;
  if (typeof title === "string" && title.trim()) return title;
  return daily ? "Daily puzzle" : variant;
}

/**
 * What the title leaves unsaid, such as the band and the author.
 * @param {Save} save
 */
export function factsOf(save) {
  const { variant, band, daily, puzzle } = save;
  const author = puzzle.meta?.author;
  const facts = [
    titleOf(save) !== variant && variant,
    band !== null && BANDS[band].name,
    daily && dayText(daily),
    typeof author === "string" && `by ${author}`,
  ];
  return facts.filter(Boolean).join(" · ");
}
