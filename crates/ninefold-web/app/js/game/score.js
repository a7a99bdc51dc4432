// The bands of difficulty, and the score of a solve.

/** By the `band_index` of a grade card. `level` is the band's name in requests. */
export const BANDS = [
  { level: "very-easy", name: "Very easy", base: 50, minutes: 3 },
  { level: "easy", name: "Easy", base: 100, minutes: 5 },
  { level: "medium", name: "Medium", base: 250, minutes: 10 },
  { level: "hard", name: "Hard", base: 500, minutes: 20 },
  { level: "very-hard", name: "Very hard", base: 1000, minutes: 30 },
  { level: "extreme", name: "Extreme", base: 2000, minutes: 50 },
];

/** The number of hints past which the score falls no further. */
export const HINTS_TO_FLOOR = 3;

/**
 * The score and its parts, or `null` for a puzzle that has no grade.
 * @param {{ band: number | null, seconds: number, mistakes: number, hints: number }} solve
 */
export function scoreOf({ band, seconds, mistakes, hints }) {
  if (band === null) return null;
  const { base, minutes } = BANDS[band];
  const factors = {
    time: Math.min(3, Math.max(0.3, (minutes * 60) / Math.floor(seconds))),
    mistakes: Math.max(1, 10 - mistakes) / 10,
    hints: Math.max(1, 4 - hints) / 4,
  };
  const total = Math.round(base * factors.time * factors.mistakes * factors.hints);
  return { base, targetSeconds: minutes * 60, factors, total };
}
