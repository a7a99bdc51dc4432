// Takes the pictures in docs/images from the static site.
//
//     node scripts/screenshots.js [NAME…]     (default: all)

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { App, example } from "../tests/browser/app.js";
import { LAUNCH, startStatic } from "./hosts.js";
import { Inspector } from "../tests/browser/inspector.js";
import { ROOT } from "./paths.js";

/** @import { BrowserContextOptions } from "@playwright/test" */

const DESKTOP = { viewport: { width: 1200, height: 800 } };
const PHONE = { viewport: { width: 360, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/**
 * Enters the first digits of the solution.
 * @param {App} app
 * @param {number} count
 */
async function advance(app, count) {
  for (const [position, digit] of (await app.game()).open.slice(0, count)) await app.type(position, digit);
}

/** @type {Record<string, [BrowserContextOptions, (app: App) => Promise<unknown>]>} */
const SCENES = {
  "web-play": [
    DESKTOP,
    async (app) => {
      await app.play(example("killer"));
      await advance(app, 14);
      await app.type(54, "Shift+ArrowRight", "Alt+1", "Alt+2");
      await app.type(63, "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowLeft", "Shift+Alt+Digit3");
      await app.type(29, "Shift+ArrowDown", "Shift+Digit3", "Shift+Digit6");
      await app.type(40);
    },
  ],
  "web-hint": [
    { ...DESKTOP, colorScheme: "dark" },
    async (app) => {
      await app.play(example("thermo-arrow-kropki"));
      for (const name of ["Hint", "Tell me more", "Show the step"]) await app.button(name).click();
    },
  ],
  "web-learn": [
    DESKTOP,
    async (app) => {
      await app.visit("#/learn/techniques/XYC");
      await app.grid.waitFor();
    },
  ],
  "web-inspect": [
    { viewport: { width: 1400, height: 820 }, colorScheme: "dark" },
    async (app) => {
      const inspector = new Inspector(app);
      await inspector.open("examples/thermo-arrow-kropki");
      await inspector.findings.getByText("could go").waitFor();
      await inspector.choose("Select");
      await inspector.trace([4, 2]);
    },
  ],
  "web-phone": [
    PHONE,
    async (app) => {
      await app.play(example("jigsaw"));
      await app.button("Auto notes").click();
      await advance(app, 12);
    },
  ],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const [host, browser] = [await startStatic(), await chromium.launch(LAUNCH)];
try {
  for (const name of names) {
    const [options, arrange] = SCENES[name];
    const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
    await arrange(new App(page, host.url));
    await page.screenshot({ path: join(ROOT, "docs", "images", `${name}.png`) });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), host.stop()]);
}
