// Durations and calendar days. A day is written YYYY-MM-DD, in the player's own time zone.

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");

/**
 * Such as `4:07` or `1:04:07`.
 * @param {number} duration In seconds.
 */
export function clockText(duration) {
  const seconds = Math.floor(duration);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** @param {Date} date */
export const dayOf = (date) =>
  `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

export const today = () => dayOf(new Date());

/**
 * Days since 1970, so that consecutive days differ by 1 whatever the clocks do.
 * @param {string} day
 */
export const dayNumber = (day) => Date.parse(day) / 86_400_000;

/** @param {string} day */
export const dayText = (day) =>
  new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
