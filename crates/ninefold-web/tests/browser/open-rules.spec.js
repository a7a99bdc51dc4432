// Fog, the pen, other digits, and links whose reading can be corrected.

import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness.js";

/**
 * @param {string} givens
 * @param {object[]} rules
 */
const small = (givens, rules) => ({
  format: "sudoku-puzzle",
  format_version: 2,
  board: { rows: 4, cols: 4 },
  digits: 4,
  givens: [...givens].map((digit) => Number(digit) || 0),
  rules: [{ type: "box_grid", origin: "r1c1", box: [2, 2] }, ...rules],
});

test("fog hides clues from every part of the page, until right digits clear it @both", async ({
  app,
  page,
}) => {
  await app.play(
    small("123.3..2.1......", [
      { type: "fog", lit: ["r1c1", "r1c2", "r2c1", "r2c2"] },
      { type: "cage", sum: 7, cells: ["r3c3", "r3c4"] },
      { type: "line", kind: "thermo", cells: ["r4c4", "r4c3", "r4c2"] },
    ]),
  );
  const clues = page.locator('.board [data-rule="2"], .board [data-rule="3"], .clue-key li');
  await expect(clues).toHaveCount(0);
  await app.button("Auto notes").click();
  // r1c3 hides a given 3, and r3c3 a cage.
  await expect(app.cell(2)).toHaveAccessibleName("Row 1, column 3: empty, in fog, candidates 3 4");
  await app.type(10, 1);
  await app.type(11, 1);
  await expect(page.locator(".faults")).toHaveText(
    /^1 repeats in row 3[^.]*\. 1 repeats in (the )?box[^.]*\.$/,
  );
  await expect(page.locator(".card.cage")).toHaveCount(0);
  await expect(clues).toHaveCount(0);
  await app.button("Clear").click();

  for (const name of ["Hint", "Tell me more", "Show the step", "Enter it"]) await app.button(name).click();
  await expect(app.cell(2)).toHaveAccessibleName("Row 1, column 3: 3, given");
  await expect(app.cell(10)).toHaveAccessibleName(/part of the 7 cage$/);
  await expect(page.locator(".clue-key")).toContainText("Killer");
  await expectAccessible(page);
  await app.button("Undo").click();
  await expect(clues).toHaveCount(0);
  await app.solve();
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  await expect(page.locator(".nf-fog")).toHaveCount(0);
});

test.describe("on a narrow phone", () => {
  test.use({ ...PHONE, viewport: { width: 320, height: 640 } });

  test("the pen shades and draws by pointer and by keyboard, and solving shows the shading", async ({
    app,
    page,
  }) => {
    await app.play(small("12343412214343..", [{ type: "yin_yang" }]));
    await page.getByLabel("Pen", { exact: true }).check();
    await app.cell(0).tap();
    await expect(app.cell(0)).toHaveAccessibleName(/given, shaded/);
    await page.keyboard.press("Enter");
    await expect(app.cell(0)).toHaveAccessibleName(/given, unshaded/);

    await app.button("Line").tap();
    await app.cell(4).hover();
    await page.mouse.down();
    for (const position of [6, 11]) await app.cell(position).hover();
    await page.mouse.up();
    await page.keyboard.press("Shift+ArrowDown");
    await expect(app.cell(5)).toHaveAccessibleName(/line right, line left/);
    await expect(app.cell(11)).toHaveAccessibleName(/line down, line up-left/);
    for (const key of ["2", "Shift+ArrowLeft"]) await page.keyboard.press(key);
    await app.cell(8).tap({ position: { x: 30, y: 3 } });
    await page.reload();
    await expect(app.cell(14)).toHaveAccessibleName(/border right/);
    await expect(app.cell(4)).toHaveAccessibleName(/border down/);
    await page.getByLabel("Pen", { exact: true }).check();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    for (let move = 0; move < 4; move++) await app.button("Undo").click();
    await expect(page.locator(".pen .line, .pen .border")).toHaveCount(0);

    await page.getByLabel("Digit", { exact: true }).check();
    await expect(page.locator(".nf-shading path")).toHaveCount(0);
    await app.solve();
    await expect(page.locator(".nf-shading path")).toHaveCount(1);
  });
});

test("an oblong board with digits from 0 is played, noted and hinted", async ({ app, page }) => {
  const rows = [
    ["r1c1", "r1c2", "r1c3"],
    ["r2c1", "r2c2", "r2c3"],
  ];
  const rules = rows.map((cells) => ({ type: "line", kind: "thermo", cells }));
  const board = {
    board: { rows: 2, cols: 3 },
    digits: 3,
    lowest_digit: 0,
    givens: [0, -1, -1, -1, -1, -1],
    rules,
  };
  await app.play({ format: "sudoku-puzzle", format_version: 2, ...board });
  await expect(page.getByRole("group", { name: "Keypad" })).toHaveText("012");
  await expect(app.cell(0)).toHaveAccessibleName(/: 0, given/);
  await app.type(3, "Control+Digit1", "?");
  for (const name of ["Tell me more", "What now?", "Mend the notes"]) await app.button(name).click();
  await expect(app.cell(3)).toHaveAccessibleName(/centre notes 0 1/);
  for (const [position, digit] of [
    [3, 0],
    [1, 1],
    [4, 1],
    [2, 2],
    [5, 2],
  ])
    await app.type(position, digit);
  await expect(page.getByRole("region", { name: "Result" })).toBeVisible();
  expect(await app.game()).toMatchObject({ mistakes: 0, solution: [0, 1, 2, 0, 1, 2] });
});

test("a link's reading is finished by pointing at a drawing, and ends with the setter's message @both", async ({
  app,
  page,
}) => {
  const given = (/** @type {string} */ digit) => (digit === "." ? {} : { value: Number(digit), given: true });
  const grid = ["..34", "3412", "..43", "4321"].map((row) => [...row].map(given));
  const line = [{ lines: [["R1C2", "R2C3"]], outlineC: "#AA5500", width: 0.2 }];
  await app.visit();
  await app.grid.waitFor();
  const words = { title: "Brown", ruleset: "Mind the brown line.", successMessage: "Well <b>done</b>" };
  await app.paste(JSON.stringify({ size: 4, grid, line, ...words }));
  await expect(page.getByRole("note")).toContainText("could not read all");
  await expect(app.button("Hint")).toBeDisabled();
  await page.getByText("Correct the reading").click();
  await app.cell(1).click();
  await expect(app.cell(6)).toHaveClass(/chosen/);
  await page.getByLabel(/^Rule for/).selectOption("renban lines");
  await app.button("Use this rule").click();
  await expect(page.getByRole("list", { name: "Assumed" })).toContainText("renban");
  await expectAccessible(page);
  await page.reload();
  for (const [position, digit] of [
    [0, 1],
    [1, 2],
    [8, 2],
    [9, 1],
  ])
    await app.type(position, digit);
  await expect(page.getByRole("region", { name: "Result" })).toContainText("Well <b>done</b>");
});
