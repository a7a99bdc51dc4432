import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { dailyRecord } from "../../app/js/game/dailies.js";

const [FIRST, SECOND] = ["2030-01-01", "2030-01-02"];
/** @param {string} date */
const record = (date, puzzle = "a") => JSON.stringify({ date, puzzle });

/** @typedef {(url: string, options: { signal: AbortSignal }) => Promise<Response>} Host */

/** @param {Host} fetch */
const host = (fetch) => Object.assign(globalThis, { fetch });
/** @type {(text: string, status?: number) => Host} */
const answering = (text, status) => async () => new Response(text, { status });

/** @type {Host[]} */
const FAILURES = [
  () => Promise.reject(new TypeError("offline")),
  answering("busy", 503),
  (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
];
const ABSENCES = [answering("gone", 404), answering("denied", 403), answering("<!doctype html>")];

mock.method(AbortSignal, "timeout", () => {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 1);
  return patience.signal;
});

beforeEach(() => {
  /** @type {Response | undefined} */
  let kept;
  const cache = {
    match: async () => kept?.clone(),
    put: async (/** @type {string} */ _, /** @type {Response} */ response) => (kept = response),
  };
  Object.assign(globalThis, { caches: { open: async () => cache } });
});

test("the site's file comes before the kept copy, which answers when the host does not", async () => {
  for (const puzzle of ["a", "b"]) {
    host(answering(record(FIRST, puzzle)));
    assert.equal(await dailyRecord(FIRST), record(FIRST, puzzle));
  }
  assert.equal(await dailyRecord(SECOND), null);
  for (const trouble of [...FAILURES, ...ABSENCES]) {
    host(trouble);
    assert.equal(await dailyRecord(FIRST), record(FIRST, "b"));
  }
});

test("a failure is an error if there is no copy, or the copy lacks the day", async () => {
  for (const failure of FAILURES) {
    host(failure);
    await assert.rejects(dailyRecord(SECOND), /could not be fetched/);
    host(answering(record(FIRST)));
    await dailyRecord(FIRST);
  }
});

test("a site without the file has the usual daily, offline too", async () => {
  for (const trouble of [...ABSENCES, ...FAILURES]) {
    host(trouble);
    assert.equal(await dailyRecord(FIRST), null);
  }
});
