import { example, expect, test } from "./harness.js";

test("a first visit opens a game that is ready to play @both", async ({ app }) => {
  await app.visit();
  const { status, open } = await app.game();
  expect(status).toBe("unique");
  await app.type(open[0][0], open[0][1]);
  await expect(app.cell(open[0][0])).toHaveText(String(open[0][1]));
});

test("a new game has the variant, size and level that were chosen @both", async ({ app, page }) => {
  await app.play(example("classic"));
  await app.button("New game").click();
  await page.getByLabel("Variant").selectOption("Killer");
  for (const label of ["6×6", "Easy"]) await page.getByLabel(label, { exact: true }).check();
  await app.button("Start").click();
  await expect(app.grid.getByRole("gridcell")).toHaveCount(36);
  expect(await app.game()).toMatchObject({
    variant: expect.stringContaining("Killer"),
    band: 1,
    status: "unique",
  });
  await expect(page.locator(".rules:not(.reading)")).toContainText("cage");
  const first = page.url();
  await app.solve();
  await app.button("Another like it").click();
  await expect(page).not.toHaveURL(first);
  expect(await app.game()).toMatchObject({
    variant: expect.stringContaining("Killer"),
    band: 1,
    finished: null,
  });
});

test("a long search holds up nothing, and can be cancelled @both", async ({ app, page }) => {
  await app.play(example("killer"));
  await app.button("New game").click();
  await page.getByLabel("Variant").selectOption("Killer");
  for (const label of ["25×25", "Easy"]) await page.getByLabel(label, { exact: true }).check();
  await app.button("Start").click();
  await app.button("Cancel").click();
  await app.button("Close").click();
  await app.type(0, 7, "ArrowRight", 7);
  await expect(page.locator(".cell.conflict")).toHaveCount(2);
});

test("the daily is the same game all day, and solving it starts a streak @both", async ({ app, page }) => {
  await app.play(example("mini-4x4"));
  await app.button("New game").click();
  await page.getByRole("button", { name: "Today's puzzle" }).click();
  await expect(app.grid.getByRole("gridcell")).toHaveCount(81);
  const { id } = await app.game();
  await app.solve();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("1-day streak");
  await app.visit("#/play/daily");
  await expect(page).toHaveURL(new RegExp(id));
});

test("a first game is listed only once it has been touched", async ({ app, page }) => {
  await app.visit();
  const [[position, digit]] = (await app.game()).open;
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByText("No game is in progress.")).toBeVisible();
  await page.goBack();
  await app.type(position, digit);
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByRole("region", { name: "In progress" }).getByRole("listitem")).toHaveCount(1);
});

test("a refusal speaks of the dialog's own controls", async ({ app, page }) => {
  await app.play(example("mini-4x4"));
  await app.button("New game").click();
  await page.getByLabel("Variant").selectOption("Samurai");
  await page.getByLabel("6×6").check();
  await app.button("Start").click();
  await expect(page.getByRole("alert")).toHaveText(/9×9 grids\. Choose another variant, size or level\.$/);
});
