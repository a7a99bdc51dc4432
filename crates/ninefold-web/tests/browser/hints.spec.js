import { example, expect, test } from "./harness.js";

test("a hint comes in three degrees from the player's position, and counts once @both", async ({
  app,
  page,
}) => {
  await app.play(example("classic"));
  const help = page.getByRole("region", { name: "Help" });
  await app.button("Hint").click();
  await expect(help).toContainText("Look at");
  await expect(page.locator(".cell.focus").first()).toBeVisible();
  await app.button("Tell me more").click();
  await expect(help).toContainText("Use this technique");
  await expect(page.locator(".cell.placed")).toHaveCount(0);
  await app.button("Show the step").click();
  const position = Number(await page.locator(".cell.placed").getAttribute("data-position"));
  await app.button("Enter it").click();
  await expect(help).toBeHidden();
  const { solution, hints, mistakes } = await app.game();
  await expect(app.cell(position)).toHaveText(String(solution?.[position]));
  expect([hints, mistakes]).toEqual([1, 0]);

  await page.keyboard.press("?");
  await app.button("Tell me more").click();
  await page.keyboard.press("?");
  await expect(help).toContainText("Hint 3 of 3");
  await expect(app.cell(position)).not.toHaveClass(/placed/);
  expect((await app.game()).hints).toBe(2);
});

test("a hint points out a wrong entry first", async ({ app, page }) => {
  await app.play(example("classic"));
  const [[position, digit]] = (await app.game()).open;
  await app.type(position, (digit % 9) + 1, "?");
  await expect(page.getByRole("region", { name: "Help" })).toContainText("One of your entries is wrong");
  await app.button("Tell me more").click();
  await expect(app.cell(position)).toHaveClass(/wrong/);
  await app.button("What now?").click();
  await app.button("Go back 1 move").click();
  await expect(app.cell(position)).toHaveText("");
});

test("the replay walks to the solution and leaves the game as it was @both", async ({ app, page }) => {
  await app.play(example("killer"));
  await app.button("Whole solve").click();
  await app.button("Show the solve").click();
  const help = page.getByRole("region", { name: "Help" });
  await expect(help).toContainText("Step 1 of");
  await expect(page.locator(".marked.eliminated").first()).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(help).toContainText("Step 2 of");
  await page.keyboard.press("End");
  const { solution, hints } = await app.game();
  await expect(app.grid).toHaveText(solution?.join("") ?? "");
  await expect(help).toContainText("The break-in is step");
  const jump = help.getByRole("button", { name: /^Step \d+$/ }).last();
  await jump.click();
  await expect(help).toContainText(`${await jump.textContent()} of`);
  await expect(app.button("Erase")).toBeHidden();
  await app.button("Close the help").click();
  await expect(app.button("Erase")).toBeVisible();
  await expect(app.grid).toHaveText("");
  expect(hints).toBe(3);
});

test("a paid hint is free after a reload", async ({ app, page }) => {
  await app.play(example("classic"));
  for (let visit = 0; visit < 2; visit++) {
    await app.button("Hint").click();
    await expect(page.getByRole("region", { name: "Help" })).toContainText("Look at");
    await page.reload();
  }
  expect((await app.game()).hints).toBe(1);
});

test("help that arrives during a pause is charged", async ({ app, page }) => {
  await app.play(example("classic"));
  await page.route("**/api", async (route) => {
    if (["hint", "explain"].includes(route.request().postDataJSON().op)) await app.button("Pause").click();
    await route.continue();
  });
  const hintsOnceShown = async (/** @type {string} */ text) => {
    await expect(page.locator(".coach")).toContainText(text);
    await app.button("Resume").click();
    return (await app.game()).hints;
  };
  await app.button("Hint").click();
  expect(await hintsOnceShown("Look at")).toBe(1);
  await app.button("Whole solve").click();
  await app.button("Show the solve").click();
  expect(await hintsOnceShown("Step 1 of")).toBe(3);
});

test("hints go on from the notes, and point out a true digit that was struck", async ({ app, page }) => {
  await app.play(example("killer"));
  const help = page.getByRole("region", { name: "Help" });
  const showSteps = async () => {
    for (const name of ["Hint", "Tell me more", "Show the step"]) await app.button(name).click();
    return help.locator(".step-words").innerText();
  };
  const first = await showSteps();
  await app.button("Note it").click();
  await expect(page.locator(".cell .centre").first()).toBeVisible();
  expect(await showSteps()).not.toBe(first);

  await app.button("Auto notes").click();
  const digit = (await app.game()).solution?.[40];
  await app.type(40, `Control+Digit${digit}`, "?");
  await expect(help).toContainText("Your notes in one cell leave out the true digit.");
  for (const name of ["Tell me more", "What now?"]) await app.button(name).click();
  await expect(help).toContainText(`r5c5 is ${digit}.`);
  await app.button("Mend the notes").click();
  await expect(app.cell(40)).toHaveAccessibleName(/candidates 1 2 3 4 5 6 7 8 9/);
});
