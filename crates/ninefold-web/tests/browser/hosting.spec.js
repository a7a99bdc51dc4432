import { startStatic } from "../../scripts/hosts.js";
import { example, expect, linkTo, test } from "./harness.js";

test("the site works with its host gone @static", async ({ app, page }) => {
  const host = await startStatic();
  app.url = host.url;
  try {
    await app.play(example("killer"));
    await app.type(0, 1);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  } finally {
    await host.stop();
  }
  await page.reload();
  await expect(app.grid).toHaveText("1");
  await app.visit("#/play/daily");
  await expect(page.getByRole("heading", { name: "Daily puzzle" })).toBeVisible();
  await app.button("Hint").click();
  await expect(page.getByRole("region", { name: "Help" })).toContainText("Look at");
  await app.visit("#/games");
  await expect(page.getByRole("link", { name: "Small change" })).toBeVisible();
});

test("a first game is played, and reloaded, before the engine arrives; help waits for it @static", async ({
  app,
  page,
  context,
}) => {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await context.route("**/engine.wasm", (route) => released.then(() => route.continue()));
  await app.visit();
  const { open, band } = await app.game();
  expect(band).toBe(1);
  const [[position, digit]] = open;
  await app.type(position, digit);
  await page.reload();
  await expect(app.cell(position)).toHaveText(String(digit));
  const note = page.getByText("Hints and conflicts will follow.");
  await expect(note).toBeVisible();
  await app.button("Hint").click();
  const help = page.getByRole("region", { name: "Help" });
  await expect(help.getByText("The engine is downloading.")).toBeVisible();
  release();
  await expect(help).toContainText("Look at");
  await expect(note).toBeHidden();
});

test("the notice of a lost engine goes when it is back, and the move is then checked @both", async ({
  app,
  page,
  context,
}) => {
  const engine = /\/(api|engine\.wasm)$/;
  const isStatic = test.info().project.name === "static";
  await page.addInitScript(() => void (navigator.serviceWorker.register = () => new Promise(() => {})));
  if (isStatic) await context.route(engine, (route) => route.abort());
  await app.visit();
  await app.grid.waitFor();
  await context.route(engine, (route) => route.abort());
  await app.type(0, "Control+a", 1);
  await expect(page.getByRole("alert")).toContainText(isStatic ? "could not be loaded" : "does not answer");
  await context.unroute(engine);
  await expect(page.locator(".cell.conflict")).not.toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the daily comes from the site's own file where that has the day @static", async ({ app, page }) => {
  const records = [
    ["2030-01-01", "mini-4x4"],
    ["2030-01-02", "mini-6x6"],
  ].map(([date, name]) => ({ date, puzzle: example(name) }));
  const host = await startStatic({
    "dailies.jsonl": records.map((record) => JSON.stringify(record)).join("\n"),
  });
  app.url = host.url;
  try {
    for (const [day, cells] of [
      [2, 36],
      [3, 81],
    ]) {
      await page.clock.setFixedTime(new Date(2030, 0, day, 12));
      await app.visit("#/play/daily");
      await expect(app.grid.getByRole("gridcell")).toHaveCount(cells);
    }
  } finally {
    await host.stop();
  }
});

test("a failed fetch of the dailies gives the kept copy, or an error and no other puzzle @static", async ({
  app,
  page,
  context,
}) => {
  const records = [1, 2].map((day) =>
    JSON.stringify({ date: `2030-01-0${day}`, puzzle: example("mini-4x4") }),
  );
  let isDown = true;
  await context.route("**/dailies.jsonl", (route) =>
    route.fulfill(isDown ? { status: 503 } : { body: records.join("\n") }),
  );
  await page.clock.setFixedTime(new Date(2030, 0, 1, 12));
  await app.visit("#/play/daily");
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  isDown = false;
  await app.button("Try again").click();
  await expect(app.grid.getByRole("gridcell")).toHaveCount(16);
  isDown = true;
  await page.clock.setFixedTime(new Date(2030, 0, 2, 12));
  await app.visit("#/play/daily");
  await expect(page.getByText("2 Jan 2030")).toBeVisible();
  await expect(app.grid.getByRole("gridcell")).toHaveCount(16);
});

test("the bare player runs in another site's sandbox, reports the solve and keeps it @both", async ({
  app,
  page,
}) => {
  await app.play(example("mini-4x4"));
  const { open } = await app.game();
  await page.evaluate(() => localStorage.clear());
  const source = `${app.url}embed.html${linkTo(example("mini-4x4"))}&theme=dark`;
  const host = await startStatic({
    "news.html": `<iframe title="Sudoku" width="420" height="600" sandbox="allow-scripts allow-same-origin" src="${source}"></iframe>`,
  });
  await page.goto(`${host.url}news.html`).finally(host.stop);
  await page.evaluate(() =>
    addEventListener("message", ({ data }) => (document.title = JSON.stringify(data))),
  );
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  for (const [position, digit] of open) {
    await frame.locator(`[data-position="${position}"]`).click();
    await frame.getByRole("button", { name: String(digit), exact: true }).click();
  }
  await expect(page).toHaveTitle(/"type":"ninefold:solved".*"mistakes":0.*"score":\d+/);
  await expect(frame.getByRole("navigation")).toHaveCount(0);
  const result = frame.getByRole("region", { name: "Result" });
  await page
    .locator("iframe")
    .evaluate((/** @type {HTMLIFrameElement} */ iframe) => (iframe.src += "&symbols=letters"));
  await expect(frame.getByRole("grid")).toContainText("A");
  for (const width of ["420", "900"]) {
    await page.locator("iframe").evaluate((iframe, width) => iframe.setAttribute("width", width), width);
    await expect(result).toBeInViewport({ ratio: 1 });
  }
  await frame.getByRole("button", { name: "Play again" }).click();
  await expect(frame.getByRole("gridcell", { name: "empty" })).toHaveCount(open.length);
});

test("the bare player makes the kind of game that its address asks for, and keeps it @both", async ({
  app,
  page,
}) => {
  await app.visit("embed.html?size=4&level=very-easy");
  await expect(app.grid.getByRole("gridcell")).toHaveCount(16);
  await app.grid.getByRole("gridcell", { name: "empty" }).first().click();
  await page.keyboard.press("1");
  const digits = await app.grid.textContent();
  await page.reload();
  await expect(app.grid).toHaveText(digits ?? "");
});
