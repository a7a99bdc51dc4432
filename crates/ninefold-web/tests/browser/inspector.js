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
    this.form = page.getByRole("region", { name: "Clue" });
    this.grade = this.findings.getByRole("definition").nth(1);
  }

  /** @param {string} route Such as `examples/killer`. */
  async open(route) {
    await this.app.visit(`#/inspect/${route}`);
    await this.app.grid.waitFor();
  }

  /** The text, of which the page holds only the lines in sight. */
  source() {
    return this.#withEditor("");
  }

  /** @returns {Promise<import("#api").Puzzle>} The puzzle once the engine has read it. */
  async puzzle() {
    await this.app.page.locator('[data-reading="false"]').waitFor();
    return JSON.parse(await this.source());
  }

  /** All rules but the first, which is the grid. */
  async clues() {
    return (await this.puzzle()).rules.slice(1);
  }

  /**
   * Types over the first place where the text has some words.
   * @param {string} words
   * @param {string} replacement
   */
  async retype(words, replacement) {
    await this.#withEditor(words);
    await this.#paste(replacement);
  }

  /** @param {string} text It replaces the whole text. */
  async write(text) {
    await this.text.press("Control+a");
    await this.#paste(text);
  }

  /** @param {string} text The editor takes a paste at once, and typing only at its next look at the page. */
  async #paste(text) {
    await this.text.evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** @param {string} words If there are any, they are selected. */
  #withEditor(words) {
    return this.text.evaluate(
      async (/** @type {HTMLElement} */ content, { url, words }) => {
        const view = (await import(`${url}vendor/codemirror.js`)).EditorView.findFromDOM(content);
        /** @type {string} */
        const text = view.state.doc.toString();
        const anchor = text.indexOf(words);
        if (anchor < 0) throw new Error(`the text has no ${words}`);
        if (!words) return text;
        view.focus();
        view.dispatch({ selection: { anchor, head: anchor + words.length }, scrollIntoView: true });
        return text;
      },
      { url: this.app.url, words },
    );
  }

  /** @param {string} name A kind, from the palette. */
  async take(name) {
    await this.app.page.getByRole("radio", { name: "Cage", exact: true }).waitFor();
    await this.app.button("Add a rule…").click();
    await this.app.page.keyboard.insertText(name);
    await this.app.page.keyboard.press("Enter");
  }

  /**
   * Presses and releases the mouse along some places. Cells' centres are whole, and 0 is the margin.
   * @param {...number[]} places Each a row and a column.
   */
  async trace(...places) {
    const { mouse } = this.app.page;
    const { x, y, side } = await this.app.page.evaluate(async () => {
      while (!document.querySelector('[data-current="true"]'))
        await new Promise((resolve) => setTimeout(resolve, 5));
      const grid = /** @type {Element} */ (document.querySelector(".inspector [role=grid]"));
      const { x, y, width } = grid.getBoundingClientRect();
      return { x, y, side: width / Number(grid.ariaColCount) };
    });
    for (const [index, [row, col]] of places.entries()) {
      await mouse.move(x + (col - 0.5) * side, y + (row - 0.5) * side);
      if (index === 0) await mouse.down();
    }
    await mouse.up();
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
}
