// What a game is called.

import { isChallenge } from "./puzzles.js";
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
 * A band says how hard the hardest step is, and a time how much work there is. Where the two pull apart, it says so.
 * @param {Save} save
 */
function levelOf({ band, minutes, by_trial, puzzle }) {
  if (band === null) return null;
  const { name, minutes: usual } = BANDS[band];
  const level = by_trial ? `${name}, by trial` : name;
  if (isChallenge(puzzle)) return `${level}, 17 givens`;
  if (minutes === undefined) return level;
  const time = `about ${Math.max(1, Math.round(minutes))} min`;
  if (minutes > 2.5 * usual) return `${level}, but long: ${time}`;
  return minutes < usual / 2.5 && band > 1 ? `${level}, but short: ${time}` : `${level}, ${time}`;
}

/**
 * What the title leaves unsaid, such as the band and the author.
 * @param {Save} save
 */
export function factsOf(save) {
  const { variant, daily, puzzle } = save;
  const author = puzzle.meta?.author;
  const facts = [
    titleOf(save) !== variant && variant,
    levelOf(save),
    daily && dayText(daily),
    typeof author === "string" && `by ${author}`,
  ];
  return facts.filter(Boolean).join(" · ");
}
