// A browser may delete a site's storage unless it has agreed to keep it. Safari does so after seven idle days.

import { fill, h } from "./dom.js";

/** @type {Promise<boolean> | undefined} */
let answer;

/** Asks once for each page. Firefox puts the question to the user, so call it only when there is work to lose. */
export function askToPersist() {
  return (answer ??= (navigator.storage?.persist?.() ?? Promise.resolve(false)).catch(() => false));
}

/**
 * Asks for persistent storage, and warns in `slot` if it is not granted.
 * @param {HTMLElement} slot
 * @param {string} what What may be lost.
 * @param {HTMLElement} [offer] The way to a backup.
 */
export async function warnUnlessPersistent(slot, what, offer) {
  if (await askToPersist()) return;
  const words = `This browser may delete ${what}. Safari does so after seven days without a visit.`;
  fill(slot, h("div", { class: "callout eviction" }, h("p", {}, words), offer));
}
