// Hands a picture from another page to the Scan page, whose code loads only then.

import { go } from "../shell/router.js";

/** @type {File | undefined} */
let waiting;

/**
 * @param {string | File} source
 * @returns {source is File & { type: `image/${string}` }} Not plain `File`, since other files fail the test.
 */
export const isImage = (source) => typeof source !== "string" && source.type.startsWith("image/");

/** @param {File} [image] */
export function goScan(image) {
  waiting = image;
  go("scan");
}

export function takeImage() {
  const image = waiting;
  waiting = undefined;
  return image;
}
