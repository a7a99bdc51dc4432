// Drives the inspector as a setter does.

export class Inspector {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    const { page } = app;
    this.app = app;
    this.text = page.getByLabel("The puzzle's JSON");
    this.fault = page.locator("#source-fault");
    this.findings = page.getByRole("region", { name: "Findings" });
    this.solutions = this.findings.getByRole("definition").nth(0);
    this.grade = this.findings.getByRole("definition").nth(1);
  }

  /** @param {string} route Such as `examples/killer`. */
  async open(route) {
    await this.app.visit(`#/inspect/${route}`);
    await this.app.grid.waitFor();
  }

  /** @returns {Promise<import("#api").Puzzle>} */
  async puzzle() {
    return JSON.parse(await this.text.inputValue());
  }

  /**
   * Types over the first place where the text has some words.
   * @param {string} words
   * @param {string} replacement
   */
  async retype(words, replacement) {
    await this.text.evaluate((/** @type {HTMLTextAreaElement} */ area, words) => {
      const start = area.value.indexOf(words);
      if (start < 0) throw new Error(`the text has no ${words}`);
      area.focus();
      area.setSelectionRange(start, start + words.length);
    }, words);
    await this.app.page.keyboard.insertText(replacement);
  }

  /** @param {string} name A tool, or one of its options. */
  async choose(name) {
    await this.app.page.getByRole("radio", { name, exact: true }).check();
  }

  /**
   * Moves the mouse into an element, whatever lies over it.
   * @param {import("@playwright/test").Locator} element
   * @param {number} [across] How far across it, from 0 to 1.
   */
  async pointAt(element, across = 0.5) {
    const place = () =>
      element.evaluate((each) => {
        each.scrollIntoView({ block: "nearest" });
        return each.isConnected && each.getBoundingClientRect().toJSON();
      });
    // A new drawing may replace the board at any moment.
    let box = await place();
    while (!box) box = await place();
    await this.app.page.mouse.move(box.x + box.width * across, box.y + box.height / 2);
  }

  /** @param {...number} positions */
  async drag(...positions) {
    const { mouse } = this.app.page;
    for (const [index, position] of positions.entries()) {
      await this.pointAt(this.app.cell(position));
      if (index === 0) await mouse.down();
    }
    await mouse.up();
  }
}
