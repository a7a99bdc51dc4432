// The two ways to host the app, and the browser to open it in, for the tests, the benchmark and the screenshots.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, SITE, APP, filesIn } from "./paths.js";

/** @typedef {{ url: string, stop: () => Promise<void> }} Host */

/** Not the root, to show that any base path will do. */
const BASE = "/puzzles/sudoku/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @param {string[]} names */
const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** `CHROMIUM` and `FIREFOX` name the browsers if they are not on the path. */
export const LAUNCH = { executablePath: process.env.CHROMIUM ?? onPath("chromium") };
export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/**
 * Runs `ninefold serve`.
 * @param {number} [port]
 * @returns {Promise<Host>}
 */
export async function startServed(port = 0) {
  const child = spawn(PROGRAM, ["serve", "--port", String(port)], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  if (typeof url !== "string") throw new Error(`${PROGRAM} serve ended at once`);
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}

/**
 * Hosts the built static site as a plain file server would.
 * @param {Record<string, string>} [extras] Further files, by name.
 * @returns {Promise<Host>}
 */
export async function startStatic(extras = {}) {
  const files = new Map(filesIn(SITE).map((file) => [BASE + file, readFileSync(join(SITE, file))]));
  for (const [name, text] of Object.entries(extras)) files.set(BASE + name, Buffer.from(text));
  const server = createServer((request, response) => {
    const path = (request.url ?? "").replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    response.writeHead(files.has(path) ? 200 : 404, headers).end(files.get(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${BASE}`,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * With `NINEFOLD_LIVE` set, the served app's files come from the working tree, so an edit needs no rebuild.
 * @param {import("@playwright/test").BrowserContext} context
 */
export async function useLiveFiles(context) {
  if (!process.env.NINEFOLD_LIVE) return;
  const pathOf = (/** @type {URL} */ url) => join(APP, url.pathname === "/" ? "index.html" : url.pathname);
  await context.route(
    (url) => existsSync(pathOf(url)),
    (route) => route.fulfill({ path: pathOf(new URL(route.request().url())) }),
  );
}
