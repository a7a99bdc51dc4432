// The main flows in the system's Firefox, by WebDriver BiDi: Playwright drives only a Firefox of its own.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { FIREFOX, startServed, startStatic } from "../../scripts/hosts.js";
import { example, linkTo } from "../browser/app.js";

/** @type {import("puppeteer-core").Browser} */
let browser;
/** @type {import("puppeteer-core").Page} */
let page;
/** @type {unknown[]} */
const faults = [];

before(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: { width: 1280, height: 800 },
  });
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error));
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => browser.close());

/**
 * Waits for an element that has some words.
 * @param {string} selector
 * @param {string} words
 */
const find = async (selector, words = "") =>
  /** @type {import("puppeteer-core").ElementHandle} */ (
    await page.waitForFunction(
      (selector, words) =>
        [...document.querySelectorAll(selector)].find((each) => each.textContent?.includes(words)),
      { polling: 20 },
      selector,
      words,
    )
  );

/** @type {(selector: string, words?: string) => Promise<void>} */
const click = async (selector, words) => (await find(selector, words)).click();

/** @param {number[]} positions */
async function drag(...positions) {
  await find('[data-current="true"]');
  for (const [index, position] of positions.entries()) {
    await (await find(`[data-position="${position}"]`)).hover();
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a game on the static site is hinted, kept through a reload and solved, and a lesson is drawn", async (context) => {
  const [host, puzzle] = [await startStatic(), example("mini-4x4")];
  context.after(host.stop);
  await page.goto(host.url + linkTo(puzzle));
  await click("button", "Hint");
  await find(".coach button", "Tell me more");
  const solution = await page.evaluate(
    () => JSON.parse(localStorage[`ninefold.game.${location.hash.split("/")[2]}`]).solution,
  );
  const open = [...puzzle.givens.keys()].filter((position) => puzzle.givens[position] === 0);
  for (const position of open) {
    if (position === open.at(-1)) await page.reload();
    await click(`[data-position="${position}"]`);
    await page.keyboard.type(String(solution[position]));
  }
  await find(".result", "Solved");
  await page.goto(`${host.url}#/learn/techniques/XYC`);
  await find(".links .weak");
});

test("a puzzle is set by pointer, by a custom rule and in its text", async (context) => {
  const host = await startServed();
  context.after(host.stop);
  await page.goto(`${host.url}#/inspect/new/4`);
  await find(".findings dd", "288");
  await click(".tool-chips label", "Cage");
  await drag(0, 1);
  await page.keyboard.type("3");
  await find(".findings dd", "48");
  await page.keyboard.type("/custom rule\n");
  await drag(4, 5);
  await find(".findings dd", "None");
  await page.locator(".expression >>> .cm-content").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" or oops");
  assert.equal(
    await page
      .locator(".expression >>> .fault")
      .map((mark) => mark.textContent)
      .wait(),
    "oops",
  );
  // The text scrolls to the rule at hand, so a click could land on any line.
  await page.focus(".source >>> .cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("Home");
  await page.keyboard.up("Control");
  await page.keyboard.press("End");
  await page.keyboard.type("?");
  await find("#source-fault", "Line 1");
});
