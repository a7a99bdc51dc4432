import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PROGRAM } from "../../scripts/paths.js";
import { PHONE, example, expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness.js";

const CLASSIC = example("classic");

/**
 * Our own drawing of a puzzle, as a PNG.
 * @param {object} puzzle
 */
function drawing(puzzle) {
  const path = test.info().outputPath("drawing.png");
  execFileSync(PROGRAM, ["draw", "-", "-o", path], { input: JSON.stringify(puzzle) });
  return readFileSync(path);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {"paste" | "drop"} how
 * @param {Buffer} png
 */
const hand = (page, how, png) =>
  page.evaluate(
    ([how, base64]) => {
      const data = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      data.items.add(new File([bytes], "image.png", { type: "image/png" }));
      dispatchEvent(
        how === "paste"
          ? new ClipboardEvent(how, { clipboardData: data })
          : new DragEvent(how, { dataTransfer: data }),
      );
    },
    [how, png.toString("base64")],
  );

test("a pasted screenshot is corrected and played, with the player's digits @both", async ({ app, page }) => {
  const [first, second] = [0, 1];
  expect([CLASSIC.givens[first], CLASSIC.givens[second]]).toEqual([0, 0]);
  await app.play(example("mini-4x4"));
  await hand(page, "paste", drawing({ ...CLASSIC, format_version: 2, placed: { r1c1: 1 } }));
  await expect(page.getByRole("gridcell", { name: "r1c1, your 1" })).toBeFocused();
  await expect(page.getByText("have one solution")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("A given").check();
  await app.button("9").click();
  await expect(page.getByText("have no solution")).toBeVisible();
  await page.getByRole("gridcell", { name: "r1c1, given 9" }).click();
  for (const key of [" ", "2", "ArrowRight", "8"]) await page.keyboard.press(key);
  await app.button("Play").click();
  await expect(app.cell(second)).toContainText("8");
  const { puzzle, moves } = await app.game();
  expect(puzzle.givens).toEqual(CLASSIC.givens);
  expect(moves.flat().map((change) => change.slice(0, 2))).toEqual([
    [first, 2],
    [second, 8],
  ]);
});

test("a killer's sums can be corrected, and a picture of nothing is refused @both", async ({ app, page }) => {
  await app.visit("#/scan");
  await page.getByRole("heading", { name: "Scan a puzzle" }).waitFor();
  await hand(page, "drop", await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 100 } }));
  await expect(page.getByRole("alert")).toContainText("No sudoku grid");
  await hand(page, "drop", drawing(example("killer")));
  await expect(page.getByText("have one solution")).toBeVisible();
  await page.getByLabel("Sum of this cage").fill("5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("gridcell", { name: "r1c1, empty, cage of 5" })).toBeVisible();
  await expect(page.getByText("have no solution")).toBeVisible();
});

test("the reader is fetched for the first picture, and then works offline @static", async ({
  app,
  page,
  context,
}) => {
  await app.play(CLASSIC);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const isKept = () => page.evaluate(async () => Boolean(await caches.match("scan.wasm")));
  expect(await isKept()).toBe(false);
  await hand(page, "drop", drawing(example("mini-4x4")));
  await expect(page.getByText("have one solution")).toBeVisible();
  expect(await isKept()).toBe(true);
  await context.setOffline(true);
  await page.reload();
  await page.getByText("never leaves").waitFor();
  await hand(page, "drop", drawing(example("mini-6x6")));
  await expect(page.getByRole("gridcell")).toHaveCount(36);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the camera's picture shows its unsure cells, one after another", async ({ app, page }) => {
    await app.play(CLASSIC);
    await app.button("New game").click();
    await app.button("Scan a photo").click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Take a photo").tap()]);
    const buffer = drawing({ ...CLASSIC, solution: undefined, givens: [...CLASSIC.givens].fill(0, 45) });
    await chooser.setFiles({ name: "photo.png", mimeType: "image/png", buffer });
    await expect(page.getByText("have several solutions")).toBeVisible();
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
    const unsure = page.getByRole("gridcell", { name: "unsure" });
    await expect(unsure.first()).toBeFocused();
    for (let left = await unsure.count(); left > 0; left--) await app.button("It is right").tap();
    await expect(unsure).toHaveCount(0);
  });
});
