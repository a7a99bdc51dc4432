// Statistics are worked out from the saves and never stored, so two tabs cannot disagree on them.

import { scoreOf } from "./score.js";
import { dayNumber, dayOf } from "./time.js";

/** @import { Save } from "./save.js" */

/**
 * Whether a game is a daily that was solved on its date. A sitting may run past midnight.
 * @param {Save} save
 */
export function isOnTime({ daily, finished, seconds, on_time }) {
  if (!daily || !finished) return false;
  return on_time ?? dayOf(new Date(finished - seconds * 1000)) <= daily;
}

/**
 * The run of dailies solved on time that reaches today or yesterday, and the longest run.
 * @param {Save[]} saves
 * @param {string} today
 */
export function streaks(saves, today) {
  const days = new Set(saves.filter(isOnTime).map(({ daily }) => dayNumber(String(daily))));
  /** @param {number} last */
  const runUpTo = (last) => {
    let length = 0;
    while (days.has(last - length)) length++;
    return length;
  };
  return {
    current: runUpTo(dayNumber(today)) || runUpTo(dayNumber(today) - 1),
    longest: Math.max(0, ...[...days].filter((day) => !days.has(day + 1)).map(runUpTo)),
  };
}

/**
 * A row for each variant, size and band that has been solved. A solve with hints sets no best time.
 * @param {Save[]} saves
 */
export function records(saves) {
  /** @type {Map<string, Save[]>} */
  const groups = new Map();
  for (const save of saves.filter(({ finished, band }) => finished && band !== null)) {
    const kind = `${save.variant}\n${save.puzzle.digits}\n${save.band}`;
    groups.set(kind, [...(groups.get(kind) ?? []), save]);
  }
  const rows = [...groups.values()].map((solves) => {
    const unaided = solves.filter((save) => save.hints === 0);
    return {
      variant: solves[0].variant,
      digits: solves[0].puzzle.digits,
      band: Number(solves[0].band),
      solved: solves.length,
      fastest: unaided.toSorted((a, b) => a.seconds - b.seconds).at(0),
      bestScore: Math.max(...solves.map((save) => scoreOf(save)?.total ?? 0)),
    };
  });
  return rows.sort((a, b) => a.variant.localeCompare(b.variant) || a.digits - b.digits || a.band - b.band);
}
