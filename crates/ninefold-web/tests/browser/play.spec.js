import { example, expect, test } from "./harness.js";

test("a whole game by keyboard alone ends in its score", async ({ app, page }) => {
  await page.clock.install();
  await app.play(example("mini-4x4"));
  const { puzzle, solution, band } = await app.game();
  expect(band).toBe(0);
  while ((await app.grid.locator(":focus").count()) === 0) await page.keyboard.press("Tab");
  await page.clock.runFor(90_000);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const first = puzzle.givens.indexOf(0);
  for (const [position, digit] of (solution ?? []).entries()) {
    if (position === first) await page.keyboard.press(String((Number(digit) % 4) + 1));
    await page.keyboard.press(String(digit));
    await page.keyboard.press("ArrowRight");
    if (position % 4 === 3) await page.keyboard.press("ArrowDown");
  }
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toBeFocused();
  const seconds = Math.floor((await app.game()).seconds);
  expect(seconds).toBeGreaterThanOrEqual(90);
  await expect(result).toContainText(`${Math.round(50 * (180 / seconds) * 0.9)} points`);
  await expect(result.getByRole("row", { name: "Mistakes" })).toHaveText("Mistakes1× 0.90");
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByRole("region", { name: "History" }).getByRole("listitem")).toHaveCount(1);
  await expect(page.getByRole("region", { name: "Best times" })).toContainText("4×4 · Very easy");
});

test("givens cannot be changed, and moves can be undone and redone", async ({ app, page }) => {
  await app.play(example("classic"));
  const { puzzle, open } = await app.game();
  const [given, [[empty, digit]]] = [puzzle.givens.findIndex(Boolean), open];
  await app.type(given, (Number(puzzle.givens[given]) % 9) + 1, "Delete");
  await expect(app.cell(given)).toHaveText(String(puzzle.givens[given]));
  await app.type(empty, digit, "Control+z");
  await expect(app.cell(empty)).toHaveText("");
  await app.button("Redo").click();
  await expect(app.cell(empty)).toHaveText(String(digit));
  const equals = puzzle.givens.filter((each) => each === digit).length + 1;
  await expect(page.locator(".cell.equal")).toHaveCount(equals);
  await expect(page.locator(".cell.peer")).toHaveCount(20);
});

test("a drag selects several cells for notes and colours", async ({ app, page }) => {
  await app.play(example("killer"));
  await app.cell(0).dragTo(app.cell(2), { steps: 8 });
  await app.cell(40).click({ modifiers: ["Shift"] });
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(4);
  for (const key of ["Shift+Digit1", "Control+Digit3", "Space", "2", "Space", "Space", "4"])
    await page.keyboard.press(key);
  await expect(app.cell(1)).toHaveAccessibleName(/corner notes 1 2, centre notes 3, coloured green/);
  await page.getByLabel("Digit", { exact: true }).click();
  await app.type(0, 1);
  await expect(app.cell(1)).toHaveAccessibleName(/corner notes 2,/);
  await expect(app.cell(40)).toHaveAccessibleName(/corner notes 1 2,/);
});

test("automatic notes follow the entries, and can be struck out", async ({ app }) => {
  await app.play(example("killer"));
  await app.button("Auto notes").click();
  await app.type(0, 1);
  await app.type(8, "Alt+Digit9");
  await expect(app.cell(8)).toHaveText("2345678");
  await app.type(0, "Delete");
  await expect(app.cell(8)).toHaveText("12345678");
});

test("a cage shows its combinations, and its conflict @both", async ({ app, page }) => {
  await app.play(example("killer"));
  await app.type(0, 7);
  await app.cell(6).click();
  await expect(page.locator(".cage")).toHaveText("15 in 2 cells6978 ruled out");
  await app.type(1, 2);
  await expect(page.locator(".faults")).toContainText("cage");
  await expect(app.cell(0)).toHaveAccessibleName(/breaks a rule; .*cage/);
  await app.button("Undo").click();
  await app.button("Undo").click();
  await expect(page.locator(".cell.conflict")).toHaveCount(0);
});

test("mistake checking offers the way back to the last sound position", async ({ app }) => {
  await app.play(example("classic"));
  const [first, second, third] = (await app.game()).open;
  await app.type(first[0], first[1]);
  await app.type(second[0], (second[1] % 9) + 1);
  await app.type(third[0], third[1]);
  await expect(app.cell(second[0])).not.toHaveAccessibleName(/wrong/);
  await app.set("Check each entry against the solution");
  await expect(app.cell(second[0])).toHaveAccessibleName(/wrong/);
  await app.button("Back to the last sound position").click();
  await expect(app.cell(first[0])).toHaveText(String(first[1]));
  for (const [position] of [second, third]) await expect(app.cell(position)).toHaveText("");
});

test("digits can be letters or colours at any time", async ({ app }) => {
  await app.play(example("killer"));
  await app.type(0, 3);
  await app.set("Letters");
  await app.type(1, "a");
  await expect(app.grid).toHaveText("CA");
  await app.set("Colours");
  await expect(app.cell(0)).toHaveAccessibleName(/yellow triangle/);
  await expect(app.cell(1).locator(".figure.circle")).toBeVisible();
});

test("two figures make one digit on a large board", async ({ app, page }) => {
  const rules = [{ type: "box_grid", box: [4, 4], origin: "r1c1" }];
  const board = { board: { rows: 16, cols: 16 }, digits: 16, givens: Array(256).fill(0), rules };
  await page.clock.install();
  await app.play({ format: "sudoku-puzzle", format_version: 1, ...board });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await app.type(0, 1, 2, "ArrowRight", 1, "ArrowRight", 1, 0, "ArrowRight", 7);
  for (const [position, text] of ["12", "1", "10", "7"].entries())
    await expect(app.cell(position)).toHaveText(text);
  expect((await app.game()).moves).toHaveLength(4);
});

test("the timer stops while the tab is hidden or the game is paused", async ({ app, page }) => {
  await page.clock.install();
  await app.play(example("classic"));
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const shown = async () =>
    (await page.getByRole("timer").innerText()).split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  const hide = (/** @type {boolean} */ value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  const before = await shown();
  await page.clock.runFor(60_000);
  await hide(false);
  await app.button("Pause").click();
  await expect(app.grid).toBeHidden();
  await page.clock.runFor(60_000);
  await app.button("Resume").click();
  await page.clock.runFor(10_000);
  expect(await shown()).toBe(before + 10);
});
