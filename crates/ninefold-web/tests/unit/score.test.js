import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreOf } from "../../app/js/game/score.js";
import { records, streaks } from "../../app/js/game/statistics.js";
import { clockText } from "../../app/js/game/time.js";
import { smallSave } from "./harness.js";

/** @param {number[]} solve The band, seconds, mistakes and hints. */
const total = ([band, seconds, mistakes, hints]) => scoreOf({ band, seconds, mistakes, hints })?.total;

test("a clean solve in the target time scores the base", () => {
  const scores = [3, 5, 10, 20, 30, 50].map((minutes, band) => total([band, minutes * 60, 0, 0]));
  assert.deepEqual(scores, [50, 100, 250, 500, 1000, 2000]);
});

test("the factors multiply, each within its bounds", () => {
  const solves = [
    [3, 600, 2, 1],
    [4, 0, 0, 0],
    [4, 99_999, 0, 0],
    [4, 1800, 25, 0],
    [4, 1800, 0, 9],
  ];
  assert.deepEqual(solves.map(total), [600, 3000, 300, 100, 250]);
  assert.equal(scoreOf({ band: null, seconds: 1, mistakes: 0, hints: 0 }), null);
});

test("a streak runs across months and lasts until a whole day is missed", () => {
  const days = ["2028-02-28", "2028-02-29", "2028-03-01", "2028-03-03", "2028-03-04"];
  const saves = [
    ...days.map((daily) => smallSave({ daily, finished: 1 })),
    smallSave({ daily: "2028-03-05" }),
  ];
  assert.deepEqual(streaks(saves, "2028-03-05"), { current: 2, longest: 3 });
  assert.deepEqual(streaks(saves, "2028-03-06"), { current: 0, longest: 3 });
});

test("a solve with hints sets no best time", () => {
  const solves = [
    { seconds: 90 },
    { seconds: 10, hints: 1 },
    { seconds: 80 },
    { seconds: 5, finished: null },
  ];
  const [row] = records(solves.map((solve) => smallSave({ finished: 1, ...solve })));
  assert.deepEqual([row.solved, row.fastest?.seconds], [3, 80]);
});

test("a time shows hours only when it has them", () => {
  assert.deepEqual([0, 247.9, 3847].map(clockText), ["0:00", "4:07", "1:04:07"]);
});

test("a daily that is finished late mends no streak, unless the sitting began on its date", () => {
  const solved = (/** @type {number} */ day, /** @type {Date} */ moment) =>
    smallSave({ daily: `2028-03-0${day}`, finished: Number(moment), seconds: 900 });
  const longestWith = (/** @type {Date} */ moment, changes = {}) =>
    streaks(
      [
        solved(1, new Date(2028, 2, 1, 12)),
        { ...solved(2, moment), ...changes },
        solved(3, new Date(2028, 2, 3, 12)),
      ],
      "2028-03-03",
    ).longest;
  assert.equal(longestWith(new Date(2028, 2, 3, 0, 10)), 3);
  assert.equal(longestWith(new Date(2028, 2, 3, 9)), 1);
  assert.equal(longestWith(new Date(2028, 2, 9, 9)), 1);
  assert.equal(longestWith(new Date(2028, 2, 3, 9), { on_time: true }), 3);
});
