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

test("mistake checking offers to erase a wrong entry, or to go back so many moves", async ({ app }) => {
  await app.play(example("classic"));
  const [first, second, third] = (await app.game()).open;
  await app.type(first[0], first[1]);
  await app.type(second[0], (second[1] % 9) + 1);
  await app.type(third[0], third[1]);
  await expect(app.cell(second[0])).not.toHaveAccessibleName(/wrong/);
  await app.set("Check each entry against the solution");
  await expect(app.cell(second[0])).toHaveAccessibleName(/wrong/);
  await app.button("Erase the wrong entry").click();
  await expect(app.cell(second[0])).toHaveText("");
  await expect(app.cell(third[0])).toHaveText(String(third[1]));
  await app.button("Undo").click();
  await app.button("Go back 2 moves").click();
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

test("a two-digit number typed slowly is one move and no mistake", async ({ app, page }) => {
  const digitAt = (/** @type {number} */ at) =>
    ((at % 12) + 4 * Math.floor(at / 12) + Math.floor(at / 36)) % 12;
  const givens = Array.from({ length: 144 }, (_, at) => (at === 9 || at === 11 ? 0 : digitAt(at) + 1));
  const rules = [{ type: "box_grid", box: [3, 4], origin: "r1c1" }];
  const board = { board: { rows: 12, cols: 12 }, digits: 12, givens, rules };
  await page.clock.install();
  await app.play({ format: "sudoku-puzzle", format_version: 1, ...board });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await app.type(9, 1);
  await page.clock.runFor(3000);
  expect((await app.game()).mistakes).toBe(1);
  await page.keyboard.press("0");
  await expect(app.cell(9)).toHaveText("10");
  expect(await app.game()).toMatchObject({ mistakes: 0, done: 1, moves: [[[9, 10, 0, 0, 0, 0, 0]]] });
});

test("a pause survives a reload", async ({ app, page }) => {
  await app.play(example("mini-4x4"));
  await app.button("Pause").click();
  await page.reload();
  await expect(app.button("Resume")).toBeVisible();
  await expect(app.grid).toBeHidden();
  await app.button("Resume").click();
  await page.reload();
  await expect(app.grid).toBeVisible();
});

test("a key names each mark, and a game's name its variants @both", async ({ app, page }) => {
  await app.play(example("thermo-arrow-kropki"));
  const key = page.getByRole("list", { name: "Key" }).getByRole("listitem");
  await expect(key).toHaveText(["Thermo", "Arrow", "Kropki: white", "Kropki: black"]);
  await expect(key.last().locator("svg path")).toBeVisible();
  expect((await app.game()).variant).toBe("Arrow + Kropki + Thermo Sudoku");
  const mini = example("mini-4x4");
  const crossing = ["r1c1 r2c2", "r1c2 r2c1"].map((cells) => ({
    type: "line",
    kind: "renban",
    cells: cells.split(" "),
  }));
  const unseen = { type: "cage", cells: ["r4c3", "r4c4"], style: { opacity: 0 } };
  await app.play({ ...mini, solution: undefined, rules: [...mini.rules, ...crossing, unseen] });
  await expect(key).toHaveText(["Renban"]);
});

test("the second half of a double click presses no other button, and closes no dialog", async ({
  app,
  page,
}) => {
  await app.play(example("classic"));
  await app.button("New game").dblclick();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await app.button("Hint").click();
  await app.button("Tell me more").dblclick();
  await expect(page.getByRole("region", { name: "Help" })).toContainText("Hint 2 of 3");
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
