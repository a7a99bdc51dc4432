import { Inspector } from "./inspector.js";
import { example, expect, expectAccessible, linkTo, test } from "./harness.js";

/** @param {string} names Such as `11 23`, for r1c1 and r2c3. */
const places = (names) => names.split(" ").map((name) => [...name].map(Number));

test("cages and lines are redrawn in place, retraced, reshaped and undone", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const clues = async () => (await inspector.clues()).map(({ sum, cells }) => `${sum ?? ""} ${cells}`.trim());
  const trace = (/** @type {string} */ names) => inspector.trace(...places(names));
  await inspector.open("new/9");
  await inspector.choose("Cage");
  await trace("11 14");
  await page.keyboard.type("1716");
  expect(await clues()).toEqual(["16 r1c1,r1c2,r1c3,r1c4"]);
  await trace("12 13 23");
  expect(await clues()).toEqual(["16 r1c2,r1c3,r2c3"]);
  await trace("24 23");
  await page.keyboard.type("34");
  expect(await clues()).toEqual(["16 r1c2,r1c3", "4 r2c3,r2c4"]);
  await expect(app.cell(12)).toHaveAccessibleName(/the 4 cage/);
  await inspector.choose("Erase");
  await trace("12");
  await app.type(12, "Delete");
  expect(await clues()).toEqual([]);

  await inspector.choose("Thermometer");
  await trace("11 14 12 22");
  expect(await clues()).toEqual(["r1c1,r1c2,r2c2"]);
  await trace("22 12 11");
  expect(await clues()).toEqual(["r2c2,r1c2,r1c1"]);
  await inspector.choose("Add");
  await trace("42");
  await inspector.choose("Remove");
  await trace("12");
  expect(await clues()).toEqual(["r4c2,r3c2,r2c2,r1c1"]);
  await app.button("Undo").click();
  expect(await clues()).toEqual(["r4c2,r3c2,r2c2,r1c2,r1c1"]);
  await app.button("Redo").click();
  await inspector.choose("Arrow");
  await trace("55 57");
  await inspector.choose("Add");
  for (const names of ["55 65", "56 46", "54"]) await trace(names);
  const lines = [["r5c6", "r5c7"], ["r6c5"], ["r5c6", "r4c6"]];
  expect((await inspector.clues())[1]).toEqual({ type: "arrow", bulb: ["r5c4", "r5c5"], lines });

  await inspector.choose("Dot");
  await inspector.form.getByLabel("Colour", { exact: true }).selectOption("Black");
  await inspector.trace([9, 1.4]);
  expect((await inspector.clues())[2]).toMatchObject({ color: "black", cells: ["r9c1", "r9c2"] });
  await trace("92 91");
  expect(await clues()).toHaveLength(2);
  await inspector.take("Equality cage");
  await trace("81 83");
  await expect(page.getByText("That was taken back")).toContainText("must be even");
  expect(await clues()).toHaveLength(2);
});

test("an outside clue takes its number, and is erased at its own place and not from its row", async ({
  app,
  page,
}) => {
  const inspector = new Inspector(app);
  await inspector.open("new/4");
  await inspector.take("Sandwich clue");
  await inspector.trace([1, 0]);
  await page.keyboard.type("5");
  const sandwich = { type: "sandwich", sum: 5, side: "left", cells: ["r1c1", "r1c2", "r1c3", "r1c4"] };
  expect(await inspector.clues()).toEqual([sandwich]);
  await inspector.choose("Erase");
  await app.type(1, "Delete");
  expect(await inspector.clues()).toEqual([sandwich]);
  await inspector.pointAt(page.locator('.board-frame [data-rule="1"] text'));
  await page.mouse.down();
  await page.mouse.up();
  expect(await inspector.clues()).toEqual([]);

  await app.button("Undo").click();
  expect(await inspector.clues()).toEqual([sandwich]);
  await app.type(0, "Delete", "Shift+ArrowDown", "Delete");
  expect(await inspector.clues()).toEqual([sandwich]);
  await app.type(0, "Shift+ArrowRight", "Delete");
  expect(await inspector.clues()).toEqual([]);
});

test("a custom rule has its errors marked in place, and its stamps change together @both", async ({
  app,
  page,
}) => {
  const inspector = new Inspector(app);
  const [rule, marked] = [
    page.getByRole("textbox", { name: "Rule", exact: true }),
    page.locator(".expression .fault"),
  ];
  const write = async (/** @type {string} */ text) => {
    await rule.press("Control+a");
    await page.keyboard.insertText(text);
  };
  await inspector.open("new/4");
  await inspector.take("Custom rule");
  await page.getByLabel("Names of its cells").fill("m, ends");
  await write("2 * m == summ(ends)");
  await expect(marked).toHaveText("summ");
  await expect(inspector.form).toContainText('did you mean "sum"');
  await expectAccessible(page);
  await write("2 * m == sum(ends)");
  await expect(marked).toHaveCount(0);
  for (const names of ["11 13", "41 43"]) await inspector.trace(...places(names));
  const stamps = async () => (await inspector.clues()).map(({ holds, cells }) => [holds, cells]);
  const cells = [1, 4].map((row) => ({ m: [`r${row}c1`], ends: [`r${row}c2`, `r${row}c3`] }));
  await write("m > ends[1] + nothing");
  await expect(marked).toHaveText("nothing");
  expect(await stamps()).toEqual(cells.map((each) => ["2 * m == sum(ends)", each]));
  await write("m > ends[1]");
  await expect.poll(stamps).toEqual(cells.map((each) => ["m > ends[1]", each]));
  await expect(marked).toHaveCount(0);
});

test("the board, its boxes, fog, layers and words are set without the text @both", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const pick = (/** @type {string} */ label, /** @type {string} */ option) =>
    page.getByLabel(label, { exact: true }).selectOption(option);
  await inspector.open("new/6");
  await app.type(0, 2);
  await inspector.choose("Grid");
  await pick("Size", "4");
  await page.getByLabel("Both diagonals").check();
  await expect(inspector.solutions).toHaveText("12");
  await page.getByLabel("Both diagonals").uncheck();
  await pick("Grids", "Twodoku");
  await expect(app.grid.getByRole("gridcell")).toHaveCount(28);
  await pick("Grids", "One grid");
  await pick("Lowest digit", "0");
  await expect(app.cell(0)).toHaveAccessibleName(/: 1, given/);
  await app.type(5, 0);
  await page.getByText("Hidden numbers").click();
  await app.button("Add a layer").click();
  await pick("Fix T in the selected cells", "1");
  await expectAccessible(page);
  await pick("Boxes", "Irregular");
  await inspector.trace(...places("12 13"));
  await inspector.trace(...places("23 22"));
  await inspector.take("Fog");
  await inspector.trace(...places("11 12"));
  await inspector.choose("Words");
  await page.getByRole("textbox", { name: "Title" }).fill("Mist");
  await page.getByLabel("Author").fill("A. Setter");
  await app.button("Word the rules for me").click();
  await expect(page.getByLabel("The rules, in your words")).toHaveValue(/Fog/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Mist");
  const { meta, givens, layers, rules } = await inspector.puzzle();
  expect([meta?.author, givens.slice(0, 6), layers]).toEqual([
    "A. Setter",
    [1, -1, -1, -1, -1, 0],
    { T: { range: [0, 1], given: { r2c2: 1 } } },
  ]);
  expect(rules.slice(1, 3).map(({ cells }) => String(cells))).toEqual([
    "r1c1,r1c2,r1c3,r2c1",
    "r1c4,r2c2,r2c3,r2c4",
  ]);
  expect(rules.at(-1)).toEqual({ type: "fog", lit: ["r1c1", "r1c2"] });
});

test("a setter sees where logic stalls, is offered givens, and is shown the suspects @both", async ({
  app,
  page,
}) => {
  const inspector = new Inspector(app);
  const givens = [1, 2, 3, 0, 3, 4, ...Array(10).fill(0)];
  await app.visit(`${linkTo({ ...example("mini-4x4"), givens })}#/inspect`);
  await expect(inspector.findings).toContainText("Logic stalls with 10 cells empty");
  await inspector.choose("By logic");
  await expect(app.cell(3)).toHaveAccessibleName(/: 4$/);
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("more than one solution");
  await app.button("Close").click();
  await app.button("Make it unique…").click();
  const offer = inspector.findings.getByRole("button", { name: /^Add / }).first();
  await offer.hover();
  await expect(app.grid.locator(".placed").first()).toBeVisible();
  await offer.click();
  await expect(inspector.solutions).toHaveText("1");
  await app.button("Share").click();
  await expect(page.getByRole("dialog").locator(".callout")).toBeEmpty();
  await app.button("Close").click();

  await inspector.choose("Cage");
  await inspector.trace(...places("11 12"));
  await page.keyboard.type("7");
  await expect(inspector.solutions).toHaveText("None");
  await expect(page.locator('.board-frame [data-rule="1"]').first()).toHaveClass(/suspect/);
  await expect(app.cell(0)).toHaveClass(/suspect/);
  await expect(app.cell(15)).not.toHaveClass(/suspect/);
});
