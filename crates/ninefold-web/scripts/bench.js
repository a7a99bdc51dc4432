// Measures what the static site downloads before the first game is playable, and how soon that is. It exits with 1
// if either is over budget.
//
//     node scripts/bench.js [--size]     (--size: skip the timing)

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { LAUNCH, startServed, startStatic } from "./hosts.js";
import { SITE, filesIn } from "./paths.js";

/** @import { Browser } from "@playwright/test" */

const GRID = ".player [role=grid]";
const MOST_BYTES = 1_500_000;
const MOST_MS = 1000;
const RUNS = 9;

/**
 * @param {string} what
 * @param {number} value
 * @param {string} unit
 * @param {number} [budget]
 */
function print(what, value, unit, budget = Infinity) {
  const verdict = budget === Infinity ? "" : `${value <= budget ? "within" : "OVER"} ${budget}`;
  console.log(`${what.padEnd(38)}${value.toFixed(0).padStart(9)} ${unit.padEnd(7)}${verdict}`);
  if (value > budget) process.exitCode = 1;
}

/** @param {string[]} files Each is compressed by itself, as a web host sends it. */
const gzippedSize = (files) =>
  files.reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file)), { level: 9 }).length, 0);

/** @param {Browser} browser */
async function measureSize(browser) {
  const [host, context] = [await startStatic(), await browser.newContext({ serviceWorkers: "block" })];
  const fetched = new Set();
  context.on("response", (response) => fetched.add(response.url().slice(host.url.length) || "index.html"));
  // The engine never arrives, so a game that needs it times out.
  await context.route("**/engine.wasm", () => {});
  try {
    const page = await context.newPage();
    await page.goto(host.url);
    await page.locator(GRID).getByRole("gridcell", { name: "empty" }).first().click();
    await page.keyboard.press("1");
    await page.locator(`${GRID} [aria-selected]`).getByText("1").waitFor();
  } finally {
    await context.close();
    await host.stop();
  }
  const all = filesIn(SITE);
  const first = all.filter((file) => fetched.has(file));
  print(`first game, ${first.length} files, gzipped`, gzippedSize(first), "bytes", MOST_BYTES);
  print("engine, gzipped", gzippedSize(["engine.wasm"]), "bytes");
  print(`whole site, ${all.length} files, gzipped`, gzippedSize(all), "bytes");
}

/**
 * Runs in the page: the time from the start of navigation to the first frame that shows the grid.
 * @param {string} grid
 */
function watchForGrid(grid) {
  const look = () => {
    if (document.querySelector(grid)) performance.mark("playable");
    else requestAnimationFrame(look);
  };
  look();
}

/**
 * A first visit has empty caches and no game. A return resumes that game.
 * @param {Browser} browser
 * @param {string} url
 */
async function firstVisitAndReturn(browser, url) {
  const context = await browser.newContext();
  await context.addInitScript(watchForGrid, GRID);
  const visit = async () => {
    const page = await context.newPage();
    await page.goto(url);
    const mark = await page.waitForFunction(() => performance.getEntriesByName("playable")[0]?.startTime);
    return mark.jsonValue().finally(() => page.close());
  };
  const times = [await visit(), await visit()];
  await context.close();
  return times;
}

/** @param {Browser} browser */
async function measureStart(browser) {
  for (const [name, start] of Object.entries({ served: startServed, static: startStatic })) {
    const [host, runs] = [await start(), /** @type {number[][]} */ ([])];
    try {
      while (runs.length < RUNS) runs.push(await firstVisitAndReturn(browser, host.url));
    } finally {
      await host.stop();
    }
    for (const [index, visit] of ["first visit", "return"].entries()) {
      const median = runs.map((times) => times[index]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
      print(`${name}, ${visit}, median of ${RUNS}`, median, "ms", MOST_MS);
    }
  }
}

const browser = await chromium.launch(LAUNCH);
await measureSize(browser);
if (!process.argv.includes("--size")) await measureStart(browser);
await browser.close();
