// What the page knows of its host. The static site's build replaces this file.

/**
 * Whether `ninefold serve` is behind this page.
 * @type {boolean}
 */
export const hasServer = true;

/**
 * Without a server, the npm package's binding to the WebAssembly engine.
 * @type {import("../../package/binding/pool.js").Pool | null}
 */
export const engine = null;

/**
 * The engine's replies to some requests, both as text. These need no engine.
 * @type {Map<string, string>}
 */
export const prepared = new Map();

/**
 * The seeds of the easy games whose replies are all prepared.
 * @type {string[]}
 */
export const starterSeeds = [];
