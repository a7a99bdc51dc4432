// The puzzles that come with the app, which scripts/samples.js writes.

/** @typedef {{ name: string, title: string, level?: string, puzzle: import("#api").Puzzle }} Sample A variant's `level` is easy if it can be. */

/**
 * @param {"examples" | "variants"} collection
 * @param {AbortSignal} signal
 * @returns {Promise<Sample[]>}
 */
export async function samples(collection, signal) {
  const response = await fetch(`data/${collection}.jsonl`, { signal });
  if (!response.ok) throw new Error(`The site lacks its file data/${collection}.jsonl.`);
  const lines = (await response.text()).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
