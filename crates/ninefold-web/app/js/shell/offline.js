// The static site keeps its own files, so that it opens with no network.

import { dailyRecord } from "../game/dailies.js";
import { today } from "../game/time.js";
import { hasServer } from "../site.js";

export function workOffline() {
  if (hasServer) return;
  // Browsers allow this only over HTTPS and on localhost. Elsewhere the site works, but not offline.
  Promise.allSettled([dailyRecord(today()), navigator.serviceWorker?.register("service-worker.js")]);
}
