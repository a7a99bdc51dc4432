// The npm package as its users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium, expect } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { LAUNCH } from "../../scripts/hosts.js";
import { PACKAGE } from "../../scripts/paths.js";

const MINI = "1.3..4.22..3.3.1";
const SOLUTION = "1234341221434321";
const project = mkdtempSync(join(tmpdir(), "ninefold-"));

/**
 * @param {string} program
 * @param {string[]} options
 */
const run = (program, ...options) =>
  execFileSync(program, options, { cwd: project, encoding: "utf8", timeout: 120_000 }).trim();
const node = (/** @type {string} */ code) => run("node", "--input-type=module", "--eval", code);
const readmeBlock = (/** @type {string} */ language) =>
  readFileSync(join(PACKAGE, "README.md"), "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];

before(() => {
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", PACKAGE));
});
after(() => rmSync(project, { recursive: true }));

test("the readme's program generates, hints, solves and ends", () => {
  assert.match(node(readmeBlock("js")), /^\w.*\.\n\{\s+status: 'unique'/);
});

test("endless searches are cancelled, running or queued, and a batch then runs", () => {
  const printed = node(`
    import { count, solve } from "ninefold";
    const endless = () => count({ puzzle: ".".repeat(81) }, AbortSignal.timeout(300)).catch((error) => error.name);
    console.log(...new Set(await Promise.all(Array.from({ length: 200 }, endless))));
    const answers = await Promise.all(Array.from({ length: 200 }, () => solve({ puzzle: "${MINI}" })));
    console.log(...new Set(answers.map(({ solution }) => solution.join(""))));`);
  assert.equal(printed, `TimeoutError\n${SOLUTION}`);
});

test("bad input rejects with the engine's own message", () => {
  const printed = node(`
    import { EngineError, solve } from "ninefold";
    const error = await solve({ puzzle: "${MINI}", frist: true }).catch((error) => error);
    console.log(error instanceof EngineError, error.fault.kind, error.message);`);
  assert.match(printed, /^true invalid unknown key "frist"/);
});

test("the types accept a right call and refuse a wrong one", () => {
  writeFileSync(
    join(project, "typed.ts"),
    `import { solve } from "ninefold";
    import "ninefold/player";
    import type { Grid } from "ninefold/api";
    const answer = await solve({ puzzle: "${MINI}" });
    export const grid: Grid = answer.status === "unique" ? answer.solution : [];
    // @ts-expect-error
    await solve({ puzle: "" });`,
  );
  const tsc = new URL("../../node_modules/.bin/tsc", import.meta.url).pathname;
  assert.equal(run(tsc, "--noEmit", "--strict", "--module", "nodenext", "typed.ts"), "");
});

const HOSTS = {
  "development server": async (/** @type {import("vite").InlineConfig} */ config) =>
    (await createServer(config)).listen(),
  build: async (/** @type {import("vite").InlineConfig} */ config) => {
    await build(config);
    return preview(config);
  },
};

for (const [name, start] of Object.entries(HOSTS)) {
  test(`the player plays in Vite's ${name}`, async (context) => {
    writeFileSync(join(project, "index.html"), `<!doctype html><title>Puzzles</title>${readmeBlock("html")}`);
    const server = await start({ root: project, logLevel: "error", server: { host: "127.0.0.1" } });
    context.after(() => server.close());
    const browser = await chromium.launch(LAUNCH);
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    const frame = page.frameLocator("iframe");
    await expect(frame.getByRole("gridcell")).toHaveCount(81, { timeout: 60_000 });

    await page.locator("ninefold-player").evaluate((player, puzzle) => {
      player.setAttribute("puzzle", puzzle);
      player.addEventListener("solved", (event) => {
        document.title = JSON.stringify(/** @type {CustomEvent} */ (event).detail);
      });
    }, MINI);
    await expect(frame.getByRole("gridcell")).toHaveCount(16, { timeout: 60_000 });
    for (const [position, digit] of [...SOLUTION].entries()) {
      if (MINI[position] !== ".") continue;
      await frame.locator(`[data-position="${position}"]`).click();
      await page.keyboard.press(digit);
    }
    await expect(page).toHaveTitle(/"mistakes":0.*"score":\d+/, { timeout: 60_000 });
  });
}
