import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App } from "./app.js";
import { Inspector } from "./inspector.js";
import { APP, exampleNames } from "../../scripts/paths.js";
import { PHONE, example, expect, expectAccessible, expectNoSidewaysScroll, linkTo, test } from "./harness.js";

test("the gallery has the repository's examples, and opens them @both", async ({ app, page }) => {
  const stored = readFileSync(join(APP, "data", "examples.jsonl"), "utf8");
  const puzzles = stored
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ name, puzzle }) => [name, puzzle]);
  const current = exampleNames().map((name) => [name, example(name)]);
  expect(Object.fromEntries(puzzles), "run scripts/samples.js").toEqual(Object.fromEntries(current));
  await app.visit("#/inspect");
  await expect(page.getByRole("main").getByRole("img")).toHaveCount(current.length);
  await expectAccessible(page, ".tiles > :nth-child(n + 3)");
  await page.getByRole("link", { name: "Small change" }).click();
  const inspector = new Inspector(app);
  await expect(inspector.solutions).toHaveText("1");
  await expect(inspector.grade).toHaveText(/Easy|Medium|Hard/);
  await expect(page.getByText("Killer Sudoku", { exact: true })).toBeVisible();
  expect(await inspector.puzzle()).toEqual(example("killer"));
});

test("pointing at a rule on either side lights it on the other", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await inspector.open("examples/thermo-arrow-kropki");
  const [written, drawn] = [
    page.locator(".source .lit").last(),
    page.locator(".board-frame [data-rule].lit").first(),
  ];
  await inspector.retype('"r6c3"', '"r6c3"');
  // The text may still scroll under the pointer after an edit.
  await expect(async () => {
    await inspector.pointAt(page.locator(".cm-line").getByText('"r6c3"'));
    await expect(drawn).toHaveAttribute("data-rule", "5", { timeout: 2000 });
  }).toPass();
  await expect(page.locator(".board-frame .cell.lit")).toHaveCount(4);
  await expect(app.cell(47)).toHaveClass(/lit/);

  await inspector.pointAt(app.cell(23));
  await expect(written).toContainText('"thermo", "cells": ["r3c5"');
  await expect(app.cell(47)).not.toHaveClass(/lit/);
  await inspector.pointAt(app.cell(78), 0.99);
  await expect(written).toContainText('"black", "cells": ["r9c7", "r9c8"]');
  await expect(written).toBeInViewport();

  await page.mouse.move(0, 0);
  await expect(written).toHaveCount(0);
  await inspector.retype('"r6c5", "r6c6"', '"r6c5",  "r6c6"');
  await page.keyboard.press("ArrowLeft");
  await expect(drawn).toHaveAttribute("data-rule", "3");
});

test("an error is marked at its place, and goes when it is undone", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await inspector.open("examples/thermo-arrow-kropki");
  for (const [words, typed, marked, line, cause] of [
    ['"r3c6"', '"r13c6"', '"r13c6"', 18, "off the board"],
    ['"type": "arrow"', '"type": "arow"', '"arow"', 22, 'did you mean "arrow"'],
    ['"digits": 9,', '"digits": 9, "colour": 1,', '"colour"', 5, "nknown key"],
    ['"rows": 9,', '"rows": 9', '"cols"', 4, "JSON"],
    ["1, 0, 3", "1, 0, 33", "33", 7, "a digit from 1 to 9"],
  ]) {
    await inspector.retype(`${words}`, `${typed}`);
    await expect(inspector.fault).toContainText(`${cause}`);
    await expect(page.locator(".source .fault")).toHaveText(`${marked}`);
    await expect(inspector.solutions).toHaveText("–");
    await app.button(`Line ${line}`).click();
    await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe(marked);
    if (line === 18) await expectAccessible(page);
    await page.keyboard.press("Control+z");
    await expect(inspector.fault).toBeEmpty();
  }
  await expect(inspector.solutions).toHaveText("1");
});

test("the findings follow the givens @both", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await inspector.open("new/4");
  await expect(inspector.solutions).toHaveText("288");
  for (const position of [0, 1, 2, 3]) await app.type(position, position + 1);
  await expect(inspector.solutions).toHaveText("12");
  await expect(app.cell(4)).toHaveAccessibleName(/empty, candidates 3 4$/);
  await app.type(4, 1);
  await expect(inspector.solutions).toHaveText("None");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("has no solution");
  await app.button("Close").click();
  await expect(inspector.findings.getByRole("button", { name: "1 in r2c1" })).toBeVisible();
  await expect(app.cell(4)).toHaveClass(/conflict/);

  await inspector.write("1.3..4.22..3.3.1");
  await expect(inspector.solutions).toHaveText("1");
  await expect(inspector.grade).toHaveText("Very easy");
  await page.getByLabel("Mark spare clues").check();
  await inspector.findings.getByRole("button", { name: "1 in r1c1" }).hover();
  await expect(app.cell(0)).toHaveClass(/pointed.*spare/);
  await expectAccessible(page);
  await app.type(0, "Delete");
  expect((await inspector.puzzle()).givens.slice(0, 4)).toEqual([0, 0, 3, 0]);
});

test("a long search holds up no input, and can be stopped @both", async ({ app }) => {
  const inspector = new Inspector(app);
  await inspector.open("new/9");
  await app.button("Count them all").click();
  await inspector.retype("Untitled", "Endless");
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("Endless");
  await expect(inspector.findings).toContainText("Counting…");
  await app.button("Stop").click();
  await expect(inspector.findings).toContainText("Stopped.");
  await expect(inspector.solutions).toHaveText("1,000+");
  await inspector.write(JSON.stringify(example("mini-6x6")));
  await expect(inspector.solutions).toHaveText("1");
});

test("a draft survives a reload even when it is faulty, and follows another tab", async ({
  app,
  page,
  context,
}) => {
  const inspector = new Inspector(app);
  await inspector.open("examples/mini-4x4");
  await inspector.retype('"digits": 4', '"digits": four');
  await page.reload();
  await expect(page.locator(".source .fault")).toHaveText("four");
  const other = await context.newPage();
  await other.goto(page.url());
  await new Inspector(new App(other, app.url)).write(JSON.stringify(example("mini-6x6")));
  await expect(app.grid.getByRole("gridcell")).toHaveCount(36);
  await other.close();

  await page.evaluate(() => localStorage.setItem("ninefold.draft.later", '{"format_version": 2}'));
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.getByText("A draft that cannot be read")).toBeVisible();
  await app.button("Delete Half dozen").click();
  await app.button("Delete").click();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["ninefold.draft.later"]);
});

test("a draft stored by release 0.1 opens whole", async ({ app, page }) => {
  const record = readFileSync(new URL("../fixtures/draft-0.1.json", import.meta.url), "utf8");
  await page.addInitScript((record) => localStorage.setItem("ninefold.draft.kept", record), record);
  await app.visit("#/inspect");
  await page.locator('a[href="#/inspect/draft/kept"]').click();
  const inspector = new Inspector(app);
  expect(await inspector.source()).toBe(JSON.parse(record).text);
  await expect(inspector.solutions).toHaveText("1");
});

test("a shared link plays the edited puzzle, and opens in the inspector too @both", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await inspector.open("examples/mini-4x4");
  await app.type(example("mini-4x4").givens.indexOf(0), 1);
  const edited = await inspector.puzzle();
  await app.button("Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.goto(link);
  expect((await app.game()).puzzle).toEqual(edited);
  await page.goto(`${link}#/inspect`);
  await app.grid.waitFor();
  expect(await inspector.puzzle()).toEqual(edited);
  await app.button("Play").click();
  await expect(page).toHaveURL(/#\/play\//);
});

test("every format is exported or refused by name, and the print is the puzzle alone @both", async ({
  app,
  page,
}) => {
  const inspector = new Inspector(app);
  const [format, text] = [page.getByLabel("Format"), page.getByLabel("Exported text")];
  await inspector.open("examples/classic");
  await app.button("Export").click();
  const starts = {
    line: /^[.\d]{81}/,
    grid: /(.+\n){9}/,
    csv: /^puzzle,/,
    fpuzzles: /^{"size":9/,
    sudokupad: /^https:\/\/sudokupad/,
    "sudokupad-picture": /^https:\/\/sudokupad/,
    iss: /~R\dC\d_/,
    ipuz: /ipuz\.org/,
    pencilmark: /"pencilmark-puzzle"/,
    svg: /^<svg/,
    json: /^{"format": "sudoku-puzzle"/,
  };
  await expect(format.getByRole("option")).toHaveCount(Object.keys(starts).length);
  for (const [name, start] of Object.entries(starts)) {
    await format.selectOption(name);
    await expect(text).toHaveValue(start);
  }
  await expectAccessible(page);
  const [file] = await Promise.all([page.waitForEvent("download"), app.button("Download").click()]);
  expect(file.suggestedFilename()).toBe("first-light.json");
  expect(JSON.parse(readFileSync(await file.path(), "utf8"))).toEqual(example("classic"));

  await inspector.open("examples/killer");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Small change");
  await app.button("Export").click();
  await format.selectOption("line");
  await expect(page.getByRole("alert")).toContainText("cage");
  await app.button("Close").click();
  await page.evaluate(() => void (window.print = () => (document.title = "printed")));
  await app.button("Print").click();
  await expect(page).toHaveTitle("printed");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".printout").getByText("Small change")).toBeVisible();
  await expect(inspector.text).toBeHidden();
});

test("hostile words stay text, and bad input gets its reason @both", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const title = '<img src=x onerror="alert(1)"></svg><script>alert(2)</script>';
  const rules = [{ type: "cage", cells: ["r1c1"], label: title }];
  await app.visit(`${linkTo({ ...example("mini-4x4"), meta: { title }, rules })}#/inspect`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await inspector.retype('"cage"', JSON.stringify(title));
  await expect(inspector.fault).toContainText("<img");
  await expect(page.locator("main :is(img, script)")).toHaveCount(0);
  await inspector.write(`{"a": ${"[".repeat(200_000)}`);
  await expect(inspector.fault).not.toContainText("<img");
  await expect(inspector.fault).toContainText("Line 1");
  await app.visit("?pm=H4sI%3Cscript%3E#/inspect");
  await expect(page.getByRole("alert")).toContainText("link");
  await page.getByRole("link", { name: "Go to the gallery" }).click();
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await expect(page.locator("main :is(img, script)")).toHaveCount(0);
  await app.paste('{"format": "sudoku-puzzle", "format_version": one}');
  await expect(page.locator(".source .fault")).toHaveText("one");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the inspector fits, and takes givens and dots by touch", async ({ app, page }) => {
    const inspector = new Inspector(app);
    for (const route of ["examples/samurai", "new/16", "new/6"]) {
      await app.visit("#/inspect");
      await page.getByRole("heading", { name: "Examples" }).waitFor();
      await expectNoSidewaysScroll(page);
      await inspector.open(route);
      await expectNoSidewaysScroll(page);
    }
    await app.cell(7).tap();
    await app.button("5").tap();
    await inspector.choose("Dot");
    await app.cell(7).tap({ position: { x: 20, y: 3 } });
    await page.setViewportSize({ width: 320, height: 640 });
    for (const kind of ["Sandwich clue", "Custom rule"]) {
      await inspector.take(kind);
      await expectNoSidewaysScroll(page);
    }
    await expect(page.getByRole("textbox", { name: "Rule", exact: true })).toBeVisible();
    await page.getByText("JSON", { exact: true }).tap();
    const { givens, rules } = await inspector.puzzle();
    expect([givens[7], rules[1].cells]).toEqual([5, ["r2c2", "r1c2"]]);
    await expectAccessible(page);
    for (const panel of ["Grid", "Words"]) {
      await inspector.choose(panel);
      await expectNoSidewaysScroll(page);
    }
  });
});
