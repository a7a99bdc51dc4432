import { Inspector } from "./inspector.js";
import { example, expect, linkTo, test } from "./harness.js";

test("a cage is drawn by a quick stroke, given a new total, and redrawn in place", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const cages = async () =>
    (await inspector.puzzle()).rules.slice(1).map(({ sum, cells }) => `${sum} ${cells}`);
  await inspector.open("new/9");
  await inspector.choose("Cage");
  await inspector.drag(0, 3);
  await page.keyboard.type("1716");
  expect(await cages()).toEqual(["16 r1c1,r1c2,r1c3,r1c4"]);
  await inspector.drag(1, 2, 11);
  expect(await cages()).toEqual(["16 r1c2,r1c3,r2c3"]);
  await inspector.drag(12, 11);
  await page.keyboard.type("34");
  expect(await cages()).toEqual(["16 r1c2,r1c3", "4 r2c3,r2c4"]);
});

test("a line is shortened by going back, and replaced by drawing over it", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const lines = async () => (await inspector.puzzle()).rules.slice(1).map(({ cells }) => String(cells));
  await inspector.open("new/6");
  await inspector.choose("Line");
  await page.getByLabel("Kind of line").selectOption("Thermometer");
  await inspector.drag(0, 3, 1, 7);
  expect(await lines()).toEqual(["r1c1,r1c2,r2c2"]);
  await inspector.drag(7, 1, 0);
  expect(await lines()).toEqual(["r2c2,r1c2,r1c1"]);
});

test("an outside clue is erased at its own place, and not from its row", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const blank = { ...example("mini-4x4"), givens: Array(16).fill(0) };
  const sandwich = { type: "sandwich", sum: 5, side: "left", cells: ["r1c1", "r1c2", "r1c3", "r1c4"] };
  await app.visit(`${linkTo({ ...blank, rules: [...blank.rules, sandwich] })}#/inspect`);
  await inspector.choose("Dot");
  await page.getByRole("radio", { name: "White" }).waitFor();
  await inspector.choose("Erase");
  await app.type(1, "Delete");
  expect((await inspector.puzzle()).rules).toHaveLength(2);
  await inspector.pointAt(page.locator('.board-frame [data-rule="1"] text'));
  await page.mouse.down();
  await page.mouse.up();
  expect((await inspector.puzzle()).rules).toHaveLength(1);
});
