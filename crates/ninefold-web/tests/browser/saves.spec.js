import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { App } from "./app.js";
import { startServed } from "../../scripts/hosts.js";
import { example, expect, test } from "./harness.js";

const RELEASE_0_1 = fileURLToPath(new URL("../fixtures/games-0.1.json", import.meta.url));

test("a reload in mid-game keeps the entries, the notes and the undo history", async ({ app, page }) => {
  await app.play(example("killer"));
  await app.type(0, 1);
  await app.type(40, "Shift+Digit5");
  await app.type(80, 9, "Control+z");
  await page.reload();
  await expect(app.grid).toHaveText("15");
  await app.button("Redo").click();
  await expect(app.grid).toHaveText("159");
  await app.play(example("killer"));
  await expect(app.grid).toHaveText("159");
});

test("two tabs share one game, and keep different games apart", async ({ app, page, context }) => {
  await app.play(example("killer"));
  const other = new App(await context.newPage(), app.url);
  await other.page.goto(page.url());
  await other.type(0, 1);
  await expect(app.grid).toHaveText("1");
  await app.type(1, 3);
  await expect(other.grid).toHaveText("13");
  await other.play(example("mini-4x4"));
  await other.solve();
  await app.type(80, 5);
  await other.visit("#/games");
  await expect(other.page.getByRole("region", { name: "In progress" })).toContainText("3% filled");
  await expect(other.page.getByRole("region", { name: "History" }).getByRole("listitem")).toHaveCount(1);
});

test("play goes on while the server is down, and survives its restart", async ({ app, page }) => {
  const first = await startServed();
  app.url = first.url;
  await app.play(example("killer")).finally(first.stop);
  await app.type(0, 1);
  await expect(page.getByRole("alert")).toContainText("The server does not answer");
  const second = await startServed(Number(new URL(first.url).port));
  try {
    await page.reload();
    await expect(app.grid).toHaveText("1");
  } finally {
    await second.stop();
  }
});

test("games saved by release 0.1 are imported, played and exported @both", async ({ app, page }) => {
  await app.visit("#/games");
  await page.locator("[type=file]").setInputFiles(RELEASE_0_1);
  await expect(page.getByRole("region", { name: "History" })).toContainText("points");
  const exported = page.waitForEvent("download");
  await app.button("Export").click();
  const read = (/** @type {string} */ path) => JSON.parse(readFileSync(path, "utf8"));
  // Version 2 gives each change a seventh number, for the pen.
  const file = read(RELEASE_0_1);
  for (const game of file.games) {
    game.format_version = 2;
    for (const change of game.moves.flat()) change.push(0);
  }
  expect(read(await (await exported).path())).toEqual(file);
  await page.getByRole("link", { name: "Small change" }).click();
  await expect(app.cell(40)).toHaveAccessibleName(/corner notes 5, centre notes 2, coloured green/);
  await app.button("Redo").click();
  await expect(app.cell(80)).toHaveText("9");
});

test("a save that cannot be read is reported and kept", async ({ app, page }) => {
  await app.play(example("killer"));
  const key = `ninefold.game.${(await app.game()).id}`;
  const damaged = '{"format": "ninefold-game", "format_version": 1, "mov';
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, damaged]);
  await app.type(0, 1);
  await app.visit("#/games");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("A saved game cannot be read");
  await expect(page.getByRole("main")).toContainText("it is cut short");
  await expect(page.getByRole("region", { name: "In progress" })).toContainText("1% filled");
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(damaged);
  await app.button("Delete it").click();
  await app.button("Delete").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("full storage is reported, and saving resumes when there is room", async ({ app, page }) => {
  await app.play(example("killer"));
  await page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // Too much: try half as much.
      }
    }
  });
  await app.type(0, 1);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await app.type(1, 3);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(app.grid).toHaveText("13");
});

/**
 * Starts a game, and returns another tab that lists it.
 * @param {App} app
 * @param {import("@playwright/test").BrowserContext} context
 */
async function gamesBesideAGame(app, context) {
  await app.play(example("killer"));
  await app.type(0, 1);
  const other = new App(await context.newPage(), app.url);
  await other.visit("#/games");
  return other;
}

test("a game deleted in one tab stays deleted until another asks for it back", async ({
  app,
  page,
  context,
}) => {
  const other = await gamesBesideAGame(app, context);
  await other.button("Delete Small change").click();
  await other.button("Delete").click();
  await expect(page.getByText("deleted in another tab")).toBeVisible();
  await page.keyboard.press("2");
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
  await app.button("Bring it back").click();
  await expect(app.cell(0)).toHaveText("1");
  await expect(other.page.getByRole("link", { name: "Small change" })).toBeVisible();
});

test("a tick that crosses a deletion in another tab leaves no clock behind", async ({
  app,
  page,
  context,
}) => {
  const other = await gamesBesideAGame(app, context);
  await other.page.evaluate(() => {
    const [game] = Object.keys(localStorage).filter((key) => key.startsWith("ninefold.game."));
    localStorage.setItem(game.replace("game", "clock"), "5");
    localStorage.removeItem(game);
  });
  await expect(page.getByText("deleted in another tab")).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

for (const isGranted of [true, false]) {
  test(`persistent storage is asked for at the first move, and ${isGranted ? "granted" : "refused"}`, async ({
    app,
    page,
  }) => {
    await page.addInitScript((isGranted) => {
      navigator.storage.persist = async () => ((document.body.dataset.asked = "yes"), isGranted);
    }, isGranted);
    await app.play(example("killer"));
    await expect(page.locator("body")).not.toHaveAttribute("data-asked");
    await app.type(0, 1);
    await expect(page.locator("body")).toHaveAttribute("data-asked");
    await expect(app.button("Back up")).toHaveCount(isGranted ? 0 : 1);
    if (isGranted) return;
    await app.visit("#/games");
    await expect(page.getByRole("region", { name: "In progress" })).toBeVisible();
    const backup = page.waitForEvent("download");
    await app.button("Back up").click();
    expect(JSON.parse(readFileSync(await (await backup).path(), "utf8")).games).toHaveLength(1);
  });
}
