// A site's own `dailies.jsonl`. A day's game is permanent once begun, so a network failure must not be taken for
// "the site has no such file".

const FILE = "dailies.jsonl";
/** Apart from the service worker's cache, so that the copy outlasts a new build. */
const CACHE = "ninefold-dailies";
/** The download's timeout, with and without a cached copy to fall back on. */
const PATIENCE_MS = { withCopy: 3000, without: 20_000 };
/** Some hosts answer 403 for a file that they lack. */
const ABSENT = [403, 404, 410];

/**
 * The line of a day, or `null` if the site has none. The operator may change the file, so the network comes first.
 * @param {string} date
 * @param {AbortSignal} [signal]
 */
export async function dailyRecord(date, signal) {
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const copy = await (await cache?.match(FILE))?.text();
  const kept = recordIn(copy ?? "", date);
  const canAnswer = kept !== null || copy === "";
  const text = await download(canAnswer ? PATIENCE_MS.withCopy : PATIENCE_MS.without, signal);
  if (text === null && !canAnswer) {
    throw new Error("Today's puzzle could not be fetched. Check the connection, and try again.");
  }
  // A file may be missing for a moment while the site is replaced.
  if (text === null || (text === "" && kept)) return kept;
  await cache?.put(FILE, new Response(text)).catch(() => {});
  return recordIn(text, date);
}

/**
 * The file's text, which is empty if the site has no such file, or `null` if that could not be learnt.
 * @param {number} patience
 * @param {AbortSignal} [signal]
 */
async function download(patience, signal) {
  const ends = [AbortSignal.timeout(patience), ...(signal ? [signal] : [])];
  try {
    const response = await fetch(FILE, { cache: "no-cache", signal: AbortSignal.any(ends) });
    if (!response.ok) return ABSENT.includes(response.status) ? "" : null;
    const text = await response.text();
    // Other hosts answer with their home page.
    return text.trimStart().startsWith("<") ? "" : text;
  } catch {
    signal?.throwIfAborted();
    return null;
  }
}

/**
 * @param {string} text
 * @param {string} date
 */
function recordIn(text, date) {
  return text.split("\n").find((line) => line.includes(date) && isFor(line, date)) ?? null;
}

/**
 * A record of `daily --json` has its date at the top, and a bare document in its `meta`.
 * @param {string} line
 * @param {string} date
 */
function isFor(line, date) {
  try {
    const day = JSON.parse(line);
    return (day.date ?? day.meta?.date) === date;
  } catch {
    // The engine will say what is wrong with it.
    return true;
  }
}
