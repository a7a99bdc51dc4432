// What every browser test has: `app`, on the host that the project names. A test also fails on an uncaught
// error, a breach of the content security policy, or a request to another site.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { App } from "./app.js";
import { startServed, startStatic, useLiveFiles } from "../../scripts/hosts.js";

/** @import { Fixtures, Page, PlaywrightTestArgs, PlaywrightWorkerArgs } from "@playwright/test" */

/** @type {Fixtures<{ app: App }, { host: import("../../scripts/hosts.js").Host }, PlaywrightTestArgs, PlaywrightWorkerArgs>} */
const fixtures = {
  host: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find what a fixture needs.
    async ({}, use, { project }) => {
      const host = await (project.name === "served" ? startServed() : startStatic());
      await use(host);
      await host.stop();
    },
    { scope: "worker" },
  ],
  async app({ page, context, host }, use) {
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (event) => faults.push(String(event.error().stack)));
    context.on(
      "console",
      (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
    );
    context.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && faults.push(request.url()),
    );
    await useLiveFiles(context);
    await use(new App(page, host.url));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
export { example, linkTo } from "./app.js";

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/**
 * Fails on anything serious that axe-core finds in the page as it is, in light and in dark. It is slow, so it runs on
 * one host, and in the dark checks only colours: nothing else differs.
 * @param {Page} page
 * @param {string} [repeats] Selects parts that are like others, and so need no check of their own.
 */
export async function expectAccessible(page, repeats) {
  if (test.info().project.name === "static" && test.info().tags.includes("@both")) return;
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode opens no second page, which only frames of another origin need.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .options({ preload: false, resultTypes: ["violations"] });
    if (repeats) axe.exclude(repeats);
    const { violations } = await (colorScheme === "dark" ? axe.withRules(COLOUR_RULES) : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const places = serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(places, colorScheme).toEqual([]);
  }
}

/** @param {Page} page */
export async function expectNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}
