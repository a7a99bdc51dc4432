import { example, expect, test } from "./harness.js";

/** @param {string} name */
const lineOf = (name) => example(name).givens.join("").replaceAll("0", ".");

test.beforeEach(({ app }) => app.play(example("killer")));

test("a pasted puzzle opens, and one with several solutions says so and takes any @both", async ({
  app,
  page,
}) => {
  await app.paste(lineOf("mini-4x4"));
  await expect(app.grid.getByRole("gridcell")).toHaveCount(16);
  await expect(page.getByRole("note")).toHaveCount(0);
  await app.paste("12343412.1.3.3.1");
  await expect(page.getByRole("note")).toContainText("more than one solution");
  await expect(app.button("Hint")).toBeDisabled();
  for (const [position, digit] of [
    [8, 4],
    [10, 2],
    [12, 2],
    [14, 4],
  ])
    await app.type(position, digit);
  await expect(page.getByRole("region", { name: "Result" })).toContainText("Solved in");
});

test("a dropped file in UTF-16 offers each of its puzzles @both", async ({ app, page }) => {
  const bytes = [...Buffer.from(`\ufeff${lineOf("classic")}\n${lineOf("mini-6x6")}\n`, "utf16le")];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "puzzles.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, bytes);
  await page.getByRole("button", { name: "Line 2" }).click();
  await expect(app.grid.getByRole("gridcell")).toHaveCount(36);
});

test("a text or a link that is no puzzle gets the reason, and the game stays @both", async ({
  app,
  page,
}) => {
  await app.paste(JSON.stringify({ ...example("classic"), rules: [{ type: "cgae" }] }));
  await expect(page.getByRole("alert")).toContainText("rules[0]");
  await app.visit("?pm=H4sI%3Cscript%3E");
  await expect(page.getByRole("alert")).toContainText("link");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Small change");
});

test("a hostile title stays text", async ({ app, page }) => {
  const title = '<img src=x onerror="alert(1)"></svg><script>alert(2)</script>';
  await app.play({ ...example("classic"), meta: { title, author: title, rules_text: title } });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page.locator("main :is(img, script)")).toHaveCount(0);
  await app.visit("#/games");
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await expect(page.locator("main :is(img, script)")).toHaveCount(0);
});

test("a shared link opens the same puzzle in another browser @both", async ({ app, page }) => {
  const { fingerprint } = await app.game();
  await app.button("Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link.startsWith(`${app.url}?pm=`)).toBe(true);
  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  expect((await app.game()).fingerprint).toBe(fingerprint);
});

test("entries that solve a pasted puzzle are dropped, and others are kept but earn no score", async ({
  app,
  page,
}) => {
  const [solution, { givens }] = ["2341142341323214", example("mini-4x4")];
  /** @param {number} blanks */
  const pasteWith = async (blanks) => {
    const cells = [...solution].map((digit, at) =>
      at < blanks ? {} : { value: Number(digit), given: givens[at] > 0 },
    );
    const grid = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
    await app.paste(JSON.stringify({ size: 4, title: `Blanks: ${blanks}`, grid }));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Blanks: ${blanks}`);
  };
  await pasteWith(0);
  expect(await app.game()).toMatchObject({ moves: [], finished: null, band: 0 });
  await pasteWith(1);
  await app.type(0, 2);
  await expect(page.getByRole("region", { name: "Result" })).toHaveText(/^Solved in [\d:]+Statistics$/);
  await app.paste(solution);
  await expect(page.getByRole("alert")).toContainText("nothing to play");
});

test("a file that outgrows a request as JSON gives its first puzzles @both", async ({ app, page }) => {
  const line = `${JSON.stringify({ puzzle: lineOf("mini-4x4"), name: '"'.repeat(40) })}\n`;
  await app.button("New game").click();
  const file = { name: "many.jsonl", mimeType: "text/plain", buffer: Buffer.from(line.repeat(30_000)) };
  await page.locator("[type=file]").setInputFiles(file);
  await expect(page.getByRole("dialog")).toContainText("These are the first 100 puzzles");
});
