import { PHONE, expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness.js";

/**
 * Asks the page's own engine.
 * @param {import("./app.js").App} app
 * @param {object} request
 */
const ask = ({ page, url }, request) =>
  page.evaluate(async ({ url, request }) => (await import(`${url}js/engine/client.js`)).call(request), {
    url,
    request,
  });

test("the rules are pictured, and lead to a first lesson", async ({ app, page }) => {
  await app.visit("#/learn");
  await expect(page.getByRole("img", { name: /one (row|column|box) filled in/ })).toHaveCount(3);
  for (const picture of await page.getByRole("img", { name: "filled in" }).all()) {
    await picture.scrollIntoViewIfNeeded();
    expect((await picture.locator(".cell.house").allTextContents()).sort().join("")).toBe("123456789");
  }
  await expect(page.getByRole("img", { name: "a number in each box" })).toHaveText(/123456789$/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "See it on a grid" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Hidden Single");
  await expect(page.locator(".cell.placed")).toHaveCount(1);
});

test("every variant has words and a picture, and can be played", async ({ app, page }) => {
  await app.visit("#/learn/variants");
  const [, ...variants] = (await ask(app, { op: "variants" })).variants;
  const titles = variants.map((/** @type {{ title: string }} */ { title }) => title);
  await expect(page.getByRole("heading", { level: 2 }), "run scripts/samples.js").toHaveText(titles);
  await expect(page.locator(".variants > li:has(.cell.house):has(p:not(:empty))")).toHaveCount(titles.length);
  await expect(
    page.getByRole("listitem").filter({ hasText: "Anti-Knight" }).locator(".cell.house"),
  ).toHaveCount(9);
  await expect(page.locator(".variants p").filter({ hasText: /r\dc\d/ })).toHaveCount(0);
  await expect(
    page.getByRole("listitem").filter({ hasText: "Yin-Yang" }).locator(".nf-shading path"),
  ).toHaveCount(1);
  const king = page.getByRole("listitem").filter({ hasText: "Anti-King" });
  await expect(king.locator(".cell.house").first()).toHaveAttribute("data-position", "20");
  await expectAccessible(page, ".variants > :nth-child(n + 4)");
  await app.button("Play Thermo").click();
  expect((await app.game()).variant).toContain("Thermo");
});

test("the guide lists every technique, each with an example, and finds one by name @both", async ({
  app,
  page,
}) => {
  await app.visit("#/learn/techniques");
  const { techniques } = await ask(app, { op: "techniques" });
  await expect(page.locator(".lessons a")).toHaveCount(techniques.length);
  // Each example is a whole solve, and the two hosts have one engine.
  await page.getByLabel("Variants only").check();
  const ofVariants = await page.locator(".lessons code").allTextContents();
  await page.getByLabel("All", { exact: true }).check();
  for (const { code } of test.info().project.name === "static" ? techniques.slice(0, 1) : techniques) {
    const { step, puzzle } = await ask(app, { op: "example", technique: code });
    expect(step.code).toBe(code);
    expect(ofVariants.includes(code), `${code} in VARIANT_FOR`).toBe(puzzle.rules.length > 1);
  }
  await page.getByLabel("Find a technique").fill("swordf");
  await expect(page.locator(".lessons strong")).toHaveText(["Swordfish", "Finned Swordfish"]);
  await expectAccessible(page);
  await page.getByLabel("Variants only").check();
  await expect(page.locator(".lessons a")).toHaveCount(0);
  await app.visit("#/learn/techniques/<b>");
  await expect(page.getByRole("alert")).toContainText("no such technique");
});

test("a lesson draws the engine's step, and can hide it", async ({ app, page }) => {
  await app.visit("#/learn/techniques/XYC");
  const { step } = await ask(app, { op: "example", technique: "XYC" });
  await expect(page.getByText(step.text)).toBeVisible();
  await expect(app.grid.locator(".eliminated")).toHaveCount(step.eliminations.length);
  await expect(page.locator(".links .weak").first()).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Show the answer").uncheck();
  await expect(page.locator(".board :is(.marked, .focus, .weak)")).toHaveCount(0);
  await expect(page.getByText(step.text)).toBeHidden();
});

test("a lesson's picture and legend show what its words speak of", async ({ app, page }) => {
  await app.visit("#/learn/techniques/SCL");
  for (const colour of ["blue", "green"])
    await expect(page.locator(`.marked.${colour}`).first()).toBeVisible();
  await expect(page.locator(".legend")).toContainText("Blue");
  await app.visit("#/learn/techniques/COG");
  const { step } = await ask(app, { op: "example", technique: "COG" });
  await expect(app.grid.locator(".letter", { hasText: "A" })).toHaveCount(step.letters.A.length);
  await app.visit("#/learn/techniques/YWG");
  await expect(page.locator(".legend li:has(.fin)")).toHaveText("The deciding digit");
  await app.visit("#/learn/techniques/FXW");
  await expect(page.locator(".legend li:has(.fin)")).toHaveText("Fin");
  await app.visit("#/learn/techniques/BUG");
  await expect(page.locator(".cell.placed .candidates > *")).toHaveCount(3);
  await app.visit("#/learn/techniques/EQD");
  await expect(page.locator(".reasoning")).toContainText("palindrome");
  await app.visit("#/learn/techniques/FRK");
  await expect(page.locator(".reasoning")).toContainText(/box \d.* fits only in/);
  await expect(page.locator(".marked.fin")).toHaveCount(0);
});

test("the path leads from the rules through the lessons, and keeps its progress", async ({ app, page }) => {
  await app.visit("#/learn/techniques");
  await page.getByRole("link", { name: "Start: The rules" }).click();
  for (const title of ["Full House", "Hidden Single"]) {
    await app.button("Mark as learnt, and go on").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
  await app.visit("#/learn/techniques");
  await page.reload();
  await expect(page.getByText(/Your path: 2 of/)).toBeVisible();
  await expect(page.getByRole("link", { name: "Continue: Hidden Single" })).toBeVisible();
  await expect(page.locator(".lessons a:has(.badge) strong")).toHaveText(["Full House"]);
});

test("search forgives spelling, and Back keeps the search and the place", async ({ app, page }) => {
  await app.visit("#/learn/techniques");
  const search = page.getByLabel("Find a technique");
  const card = (/** @type {string} */ name) => page.locator(".lessons").getByText(name, { exact: true });
  for (const [query, name] of [
    ["xwing", "X-Wing"],
    ["naked pairs", "Naked Pair"],
    ["coloring", "Simple Colouring"],
  ]) {
    await search.fill(query);
    await expect(card(name)).toBeVisible();
    await expect(card("Full House")).toHaveCount(0);
  }
  await search.fill("e");
  await card("Nice Loop").click();
  await page.locator(".worked").waitFor();
  await page.goBack();
  await expect(search).toHaveValue("e");
  await expect(card("Nice Loop")).toBeInViewport();
});

for (const [code, name] of [
  ["NPR", "Naked Pair"],
  ["CGC", "Cage Combinations"],
  ["MSQ", "Magic Square"],
]) {
  test(`practice of ${code} is on a fresh puzzle whose solve uses it @both`, async ({ app }) => {
    await app.visit(`#/learn/techniques/${code}`);
    // A busy machine must not run the generator out of time.
    await app.page.evaluate(() => void (AbortSignal.timeout = () => new AbortController().signal));
    await app.button("Practise on a fresh puzzle").click();
    await app.page.waitForURL(/#\/play\//, { timeout: 90_000 });
    const { puzzle, status } = await app.game();
    expect(status).toBe("unique");
    await app.button("Hint").click();
    await app.button("Tell me more").click();
    await expect(app.page.locator(".coach")).toContainText(name);
    expect(puzzle.givens).not.toEqual((await ask(app, { op: "example", technique: code })).puzzle.givens);
    expect((await ask(app, { op: "grade", puzzle })).contains).toContainEqual(
      expect.objectContaining({ code }),
    );
    await expect(app.page.getByText("No new puzzle")).toHaveCount(0);
  });
}

test("a technique that no new puzzle needs is practised on its example in disguise @both", async ({
  app,
  page,
}) => {
  await app.visit("#/learn/techniques/GSY");
  await page.evaluate(() => void (AbortSignal.timeout = () => AbortSignal.abort()));
  await app.button("Practise on a fresh puzzle").click();
  await expect(page.getByText("in disguise")).toBeVisible();
  await page.waitForURL(/#\/play\//);
  const [{ puzzle }, example] = [await app.game(), await ask(app, { op: "example", technique: "GSY" })];
  expect(puzzle.givens).not.toEqual(example.puzzle.givens);
  const essence = (/** @type {object} */ puzzle) => ask(app, { op: "fingerprint", puzzle, essential: true });
  expect(await essence(puzzle)).toEqual(await essence(example.puzzle));
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every part of Learn fits", async ({ app, page }) => {
    for (const [route, ready] of [
      ["rules", ".houses .board"],
      ["variants", ".variants .board"],
      ["techniques", ".lessons"],
      ["techniques/IOM", ".worked"],
    ]) {
      await app.visit(`#/learn/${route}`);
      await page.locator(ready).first().waitFor();
      await expectNoSidewaysScroll(page);
    }
    await expectAccessible(page);
  });
});
