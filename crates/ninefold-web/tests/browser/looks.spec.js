import { PHONE, example, expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness.js";

test("axe-core finds nothing serious in a game, its help, its dialogs or its history", async ({
  app,
  page,
}) => {
  test.slow();
  await app.play(example("mini-6x6"));
  const [[position, digit]] = (await app.game()).open;
  await app.button("Auto notes").click();
  await app.type(position, (digit % 6) + 1, "?");
  await app.button("Tell me more").click();
  await expectAccessible(page);
  await app.button("Undo").click();
  for (const name of ["Settings", "New game"]) {
    await app.button(name).click();
    await expect(page.getByRole("dialog").getByRole("radio").first()).toBeAttached();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
  await app.solve();
  await app.button("Whole solve").click();
  await expect(page.getByRole("slider")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByRole("table")).toBeVisible();
  await expectAccessible(page);
});

test("the theme follows the system until it is chosen", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await app.play(example("mini-4x4"));
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 20, 25)");
  await app.set("Light");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(245, 242, 236)");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the grid and the keys fit the screen, and work by touch", async ({ app, page }) => {
    await app.play(example("killer"));
    for (const part of [app.grid, app.button("9"), app.button("Hint")])
      await expect(part).toBeInViewport({ ratio: 1 });
    await app.cell(40).tap();
    await app.button("5").tap();
    await expect(app.cell(40)).toHaveText("5");
    await expectNoSidewaysScroll(page);
    await app.visit("#/games");
    await expect(page.getByRole("link", { name: "Small change" })).toBeVisible();
    await expectNoSidewaysScroll(page);
  });

  test("a samurai fits, and can be enlarged", async ({ app, page }) => {
    await app.play(example("samurai"));
    await expect(app.grid).toBeInViewport({ ratio: 1 });
    await expectAccessible(page, "[role=row]:nth-child(n + 9)");
    await app.button("Enlarge the grid").tap();
    expect((await app.cell(440).boundingBox())?.width).toBeGreaterThan(32);
    await app.cell(440).tap();
    await app.button("3").tap();
    await expect(app.cell(440)).toHaveText("3");
    await expectNoSidewaysScroll(page);
  });

  test("a large board pinches and pans under its coordinates, keeps the selection, and finds a hint", async ({
    app,
    page,
    context,
  }) => {
    await app.play(example("samurai"));
    await app.cell(0).tap();
    const session = await context.newCDPSession(page);
    /** @param {(step: number) => number[][]} fingers */
    const gesture = async (fingers) => {
      for (let step = 0; step < 5; step++) {
        const touchPoints = fingers(step).map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const viewport = page.locator(".viewport");
    const panned = () => viewport.evaluate(({ scrollLeft }) => scrollLeft);
    await gesture((step) => [-1, 1].map((side) => [180 + side * (30 + step * 20), 270]));
    await expect.poll(async () => (await app.cell(0).boundingBox())?.width).toBeGreaterThan(48);
    await expect(app.cell(220)).toBeInViewport();
    const before = await panned();
    await gesture((step) => [[200 - step * 15, 270]]);
    await expect.poll(panned).toBeGreaterThan(before);
    await expect(page.getByRole("gridcell", { selected: true })).toHaveAttribute("data-position", "0");
    for (const axis of await page.locator(".axis").all()) await expect(axis).toBeInViewport();
    await app.button("Hint").click();
    await app.button("Tell me more").click();
    await app.button("Show the step").click();
    await expect(page.locator(".cell.placed")).toBeInViewport();
  });

  test("at 320 pixels nothing overflows, and notes stay legible", async ({ app, page }) => {
    await page.setViewportSize({ width: 320, height: 600 });
    await app.play(example("killer"));
    await app.button("Auto notes").tap();
    const size = await app
      .cell(0)
      .locator(".candidates")
      .evaluate((notes) => getComputedStyle(notes).fontSize);
    expect(parseFloat(size)).toBeGreaterThanOrEqual(8);
    await expectNoSidewaysScroll(page);
    await app.button("New game").tap();
    await page.getByLabel("Variant").waitFor();
    expect(await page.getByRole("dialog").evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
    for (const [route, ready] of [
      ["games", ".games"],
      ["learn/techniques/XYC", ".worked"],
      ["inspect/new/6", ".board"],
    ]) {
      await app.visit(`#/${route}`);
      await page.locator(ready).first().waitFor();
      await expectNoSidewaysScroll(page);
    }
  });
});
