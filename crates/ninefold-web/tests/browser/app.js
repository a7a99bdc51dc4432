// Drives the app as a player does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "../../scripts/paths.js";

/**
 * A document in the repository's `examples` folder.
 * @param {string} name
 */
export const example = (name) => JSON.parse(readFileSync(join(ROOT, "examples", `${name}.json`), "utf8"));

/**
 * A share link's query.
 * @param {object} puzzle
 */
export const linkTo = (puzzle) => `?pm=${gzipSync(JSON.stringify(puzzle)).toString("base64url")}`;

export class App {
  /**
   * @param {import("@playwright/test").Page} page
   * @param {string} url The app's home.
   */
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.grid = page.getByRole("grid");
  }

  /** @param {string} [rest] A query or a route, such as `#/games`. */
  async visit(rest = "") {
    await this.page.goto(this.url + rest);
  }

  /** @param {object} puzzle */
  async play(puzzle) {
    await this.visit(linkTo(puzzle));
    await this.grid.waitFor();
  }

  /** @param {number} position */
  cell(position) {
    return this.page.locator(`[data-position="${position}"]`);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /**
   * Clicks a cell and presses keys.
   * @param {number} position
   * @param {...(string | number | null)} keys
   */
  async type(position, ...keys) {
    await this.cell(position).click();
    for (const key of keys) await this.page.keyboard.press(String(key));
  }

  /**
   * Chooses a radio button or flips a switch in Settings.
   * @param {string} label
   */
  async set(label) {
    await this.button("Settings").click();
    await this.page.getByLabel(label, { exact: true }).click();
    await this.button("Close").click();
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /**
   * The stored game that the page shows, with its empty cells and their digits.
   * @returns {Promise<import("../../app/js/game/save.js").Save & { open: number[][] }>}
   */
  async game() {
    await this.grid.waitFor();
    const text = await this.page.evaluate(() =>
      localStorage.getItem(`ninefold.game.${location.hash.split("/")[2]}`),
    );
    const save = JSON.parse(text ?? "");
    const open = save.puzzle.givens.flatMap((/** @type {number} */ given, /** @type {number} */ position) =>
      given === 0 ? [[position, save.solution?.[position]]] : [],
    );
    return { ...save, open };
  }

  /** Enters the whole solution in a game that has no entry yet, on a board with no hole. */
  async solve() {
    const [[first, digit], ...rest] = (await this.game()).open;
    await this.type(first, digit);
    // Arrows take no time, where each click waits for the page to keep still.
    const cols = Number(await this.grid.getAttribute("aria-colcount"));
    let at = first;
    for (const [position, digit] of rest) {
      while (at < position) {
        if (++at % cols === 0) await this.page.keyboard.press("ArrowDown");
        await this.page.keyboard.press("ArrowRight");
      }
      await this.page.keyboard.press(String(digit));
    }
  }
}
