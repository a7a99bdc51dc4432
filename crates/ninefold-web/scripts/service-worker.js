// Keeps the static site for use offline. The build puts `BUILD`, its version and its files, above this text.
// A new build takes over only when every tab of the old one has closed, so a page never mixes the two.

/* global BUILD */

const PREFIX = `ninefold ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;
/** The picture reader is kept from its first use on, through later builds too. */
const ON_DEMAND = "scan.wasm";

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "");
  if (event.request.method !== "GET" || !address.startsWith(self.registration.scope)) return;
  const file = address.slice(self.registration.scope.length) || "index.html";
  if (BUILD.files.includes(file)) event.respondWith(kept(file));
});

async function keepFiles() {
  const isWanted = async (file) => file !== ON_DEMAND || (await caches.match(file));
  await Promise.all(BUILD.files.map(async (file) => (await isWanted(file)) && keep(file)));
}

async function keep(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // A copy, because a page cannot be answered with a response that its host had redirected.
  const copy = new Response(await response.blob(), response);
  await (await caches.open(CACHE)).put(file, copy.clone());
  return copy;
}

async function takeOver() {
  const former = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(former.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(file) {
  return (await caches.match(file, { cacheName: CACHE })) ?? (file === ON_DEMAND ? keep(file) : fetch(file));
}
