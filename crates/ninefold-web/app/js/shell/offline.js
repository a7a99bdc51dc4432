// The static site keeps its own files, so that it opens with no network.

import { dailyRecord } from "../game/dailies.js";
import { today } from "../game/time.js";
import { hasServer } from "../site.js";

/** Lets the first game open before the rest of the site is fetched. */
const DELAY_MS = 1000;

export function workOffline() {
  if (hasServer) return;
  // Browsers allow this only over HTTPS and on localhost. Elsewhere the site works, but not offline.
  const keep = () =>
    Promise.allSettled([dailyRecord(today()), navigator.serviceWorker?.register("service-worker.js")]);
  setTimeout(keep, DELAY_MS);
}
