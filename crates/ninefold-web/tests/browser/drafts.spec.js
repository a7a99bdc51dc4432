import { readFileSync } from "node:fs";
import { Inspector } from "./inspector.js";
import { example, expect, test } from "./harness.js";

test("a faulty draft keeps its name and picture, also through a backup", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const title = page.getByRole("heading", { level: 1 });
  await inspector.open("examples/mini-6x6");
  await inspector.retype('"digits": 6', '"digits": six');
  await page.reload();
  await inspector.retype("six", "seven");
  await expect(title).toHaveText("Half dozen");
  await expect(app.grid.getByRole("gridcell")).toHaveCount(36);
  await app.visit("#/games");
  const [backup] = await Promise.all([page.waitForEvent("download"), app.button("Export").click()]);
  const text = readFileSync(await backup.path(), "utf8");
  await page.evaluate(() => localStorage.clear());
  await app.visit("#/inspect");
  await page.getByRole("heading", { name: "Examples" }).waitFor();
  for (const notice of ["Drafts imported, under Inspect: 1.", /^Games imported: 0\.$/]) {
    await app.paste(text);
    await expect(page.getByText(notice)).toBeVisible();
    await expect(page.locator(".drafts li")).toHaveCount(1);
  }
  await expect(page.locator(".drafts .thumbnail svg")).toHaveAttribute("data-rows", "6");
  await page.locator(".drafts").getByRole("link", { name: "Half dozen" }).click();
  await expect(page.locator(".source .fault")).toHaveText("seven");
});

test("a damaged file of any format opens for mending", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await app.visit("#/inspect");
  const file = {
    name: "grid.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("1.3.\r\n.4.2\r\n2..3\r\n.3.\r\n"),
  };
  await page.locator("[type=file]").setInputFiles(file);
  await expect(inspector.fault).toContainText("Line");
  await inspector.retype("\n.3.\n", "\n.3.1\n");
  await expect(inspector.solutions).toHaveText("1");
});

test("a failed request is tried again, and the text is not blamed", async ({ app, page }) => {
  const inspector = new Inspector(app);
  await inspector.open("new/4");
  await page.route("**/api", (route) => route.fulfill({ status: 503 }));
  await inspector.retype("Untitled", "Patience");
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await app.type(0, 1);
  await expect(page.getByText("still being read")).toBeVisible();
  await expect(inspector.fault).toBeEmpty();
  await page.unroute("**/api");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Patience");
  await expect(inspector.solutions).toHaveText("288");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Play opens the puzzle as it was last typed, and not an earlier game of it", async ({ app, page }) => {
  const inspector = new Inspector(app);
  const puzzle = example("mini-4x4");
  await app.play(puzzle);
  await inspector.open("examples/mini-4x4");
  await inspector.write(JSON.stringify({ ...puzzle, meta: { ...puzzle.meta, author: "A. Setter" } }));
  await app.button("Play").click();
  await expect(page.locator(".player .titles")).toContainText("by A. Setter");
});
