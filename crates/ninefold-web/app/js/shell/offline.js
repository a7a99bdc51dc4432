// The static site keeps its own files, so that it opens with no network.

import { loadEngine } from "../engine/client.js";
import { dailyRecord } from "../game/dailies.js";
import { today } from "../game/time.js";
import { hasServer } from "../site.js";

export async function workOffline() {
  if (hasServer) return;
  // The engine first, or the service worker would download a second copy beside it.
  await Promise.allSettled([loadEngine()]);
  // Browsers allow this only over HTTPS and on localhost. Elsewhere the site works, but not offline.
  Promise.allSettled([dailyRecord(today()), navigator.serviceWorker?.register("service-worker.js")]);
}
