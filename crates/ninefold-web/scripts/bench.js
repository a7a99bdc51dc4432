// Measures the static site's size and how soon a game is playable. It exits with 1 if either is over budget.
//
//     node scripts/bench.js [--size]     (--size: skip the timing)

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { LAUNCH, startServed, startStatic } from "./hosts.js";
import { SITE, filesIn } from "./paths.js";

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

function measureSize() {
  const zipped = (/** @type {string} */ file) =>
    gzipSync(readFileSync(join(SITE, file)), { level: 9 }).length;
  print("engine, gzipped", zipped("engine.wasm"), "bytes");
  print(
    "static site, each file gzipped",
    filesIn(SITE).reduce((sum, file) => sum + zipped(file), 0),
    "bytes",
    MOST_BYTES,
  );
}

/** Runs in the page: the time from the start of navigation to the first frame that shows the grid. */
function watchForGrid() {
  const look = () => {
    if (document.querySelector(".player [role=grid]")) performance.mark("playable");
    else requestAnimationFrame(look);
  };
  look();
}

/**
 * A first visit has empty caches and must generate its puzzle. A return resumes that game.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 */
async function firstVisitAndReturn(browser, url) {
  const context = await browser.newContext();
  await context.addInitScript(watchForGrid);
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

async function measureStart() {
  const browser = await chromium.launch(LAUNCH);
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
  await browser.close();
}

measureSize();
if (!process.argv.includes("--size")) await measureStart();
