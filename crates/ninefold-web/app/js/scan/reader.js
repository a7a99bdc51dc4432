// Has a picture read: by `ninefold serve`, or on the static site by a worker. Both run `ninefold_scan::web_reply`.

import { hasServer } from "../site.js";

/** @typedef {{ digit: number, isGiven: boolean, notes: number[], isUnsure: boolean }} ReadCell */

/**
 * @typedef {object} Reading
 * @property {import("#api").Puzzle} puzzle
 * @property {ReadCell[]} cells
 * @property {number} otherGrids
 * @property {ImageData} picture The grid, straightened.
 */

/** One byte more than the reader takes, so that it refuses a longer file in its own words. */
const MOST_BYTES = (64 << 20) + 1;
const NEWLINE = 10;

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readImage(file, signal) {
  const image = await file.slice(0, MOST_BYTES).arrayBuffer();
  signal.throwIfAborted();
  const reply = new Uint8ClampedArray(await (hasServer ? askServer : askWorker)(image, signal));
  const end = reply.indexOf(NEWLINE) + 1 || reply.length;
  const { ok, error } = JSON.parse(new TextDecoder().decode(reply.subarray(0, end)));
  if (error) throw new Error(error.message);
  const pixels = reply.slice(end);
  return { ...ok, picture: new ImageData(pixels, Math.sqrt(pixels.length / 4)) };
}

/**
 * @param {ArrayBuffer} body
 * @param {AbortSignal} signal
 */
async function askServer(body, signal) {
  try {
    return await (await fetch("scan", { method: "POST", body, signal })).arrayBuffer();
  } catch (cause) {
    signal.throwIfAborted();
    throw new Error("The server does not answer. Start `ninefold serve` again.", { cause });
  }
}

/**
 * Each picture has a worker of its own, since WebAssembly never gives back the memory that a large one took.
 * @param {ArrayBuffer} image
 * @param {AbortSignal} signal
 * @returns {Promise<ArrayBuffer>}
 */
function askWorker(image, signal) {
  const worker = new Worker(new URL("worker.js", import.meta.url));
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
    worker.onerror = () => reject(new Error("The picture reader did not start. Reload the page."));
    worker.postMessage(image, [image]);
  }).finally(() => worker.terminate());
}
