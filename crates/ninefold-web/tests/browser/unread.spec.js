import { gunzipSync } from "node:zlib";
import { Inspector } from "./inspector.js";
import { PHONE, example, expect, expectAccessible, expectNoSidewaysScroll, linkTo, test } from "./harness.js";

const WORDS = "Digits fall along the grey line, from its left end.";
/** The four cells that are open have two solutions as read, and the line leaves one. */
const OPEN = [8, 10, 12, 14];
const [RIGHT, OTHER] = [
  [4, 2, 2, 4],
  [2, 4, 4, 2],
];
const SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 4, 1, 2, 3, 2, 3, 4, 1];
const DRAWN = {
  ...example("mini-4x4"),
  meta: { title: "Downhill", rules_text: WORDS, unread: ["a grey line from r3c1 to r3c3"] },
  givens: SOLUTION.map((digit, position) => (OPEN.includes(position) ? 0 : digit)),
};

/**
 * @param {import("./app.js").App} app
 * @param {number[]} digits
 */
async function fillIn(app, digits) {
  for (const [index, position] of OPEN.entries()) await app.type(position, digits[index]);
}

/** @param {import("./app.js").App} app */
async function shared(app) {
  await app.button("Share").click();
  const link = new URL(await app.page.getByLabel("Link", { exact: true }).inputValue());
  await app.button("Close").click();
  return JSON.parse(String(gunzipSync(Buffer.from(link.searchParams.get("pm") ?? "", "base64url"))));
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a puzzle with unread rules says so, claims nothing from the rest, and is never solved", async ({
    app,
    page,
  }) => {
    await app.play(DRAWN);
    await expect(page.getByRole("note")).toContainText("cannot check your grid");
    await expect(page.getByRole("list", { name: "Not read" })).toHaveText(DRAWN.meta.unread);
    await expect(page.getByText(WORDS)).toBeVisible();
    for (const name of ["Hint", "Auto notes"]) await expect(app.button(name)).toBeDisabled();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    await app.type(10, "Shift+Digit1");
    await app.type(8, 1);
    await expect(app.cell(10)).toHaveText("1");
    await expect(page.locator(".cell.conflict, .cell.peer")).toHaveCount(0);
    await fillIn(app, OTHER);
    await page.reload();
    await expect(page.getByRole("main")).toContainText("The grid is full. Check it");
    expect(await app.game()).toMatchObject({ status: "unread", finished: null, mistakes: 0 });
  });
});

test("the setter's solution judges it, and travels in its link", async ({ app, page }) => {
  await app.play({ ...DRAWN, solution: SOLUTION });
  expect((await shared(app)).solution).toEqual(SOLUTION);
  await fillIn(app, OTHER);
  await expect(page.getByRole("main")).toContainText("it is not the setter's solution");
  await fillIn(app, RIGHT);
  await expect(page.getByRole("region", { name: "Result" })).toContainText("Solved in");
});

test("one solution as read gives hints only if it is the setter's @both", async ({ app, page }) => {
  const puzzle = { ...DRAWN, givens: DRAWN.givens.with(8, 4) };
  await app.play(puzzle);
  await expect(app.button("Hint")).toBeDisabled();
  await app.play({ ...puzzle, solution: SOLUTION });
  await app.type(10, 1);
  await expect(page.locator(".cell.conflict")).not.toHaveCount(0);
  await app.button("Hint").click();
  await expect(page.getByRole("region", { name: "Help" })).toContainText("One of your entries is wrong");
});

test("a title, words or a drawing make another game, and a game in progress learns what is unread", async ({
  app,
}) => {
  await app.play({ ...DRAWN, meta: { ...DRAWN.meta, unread: undefined } });
  await app.type(8, 4);
  const { id } = await app.game();
  await app.play(DRAWN);
  expect(await app.game()).toMatchObject({ id, status: "unread", done: 1 });
  const ids = new Set([id]);
  for (const change of [
    { meta: { ...DRAWN.meta, title: "Uphill" } },
    { meta: { ...DRAWN.meta, rules_text: "Digits rise." } },
    { decorations: [{ type: "line", cells: ["r3c1", "r3c3"] }] },
  ]) {
    await app.play({ ...DRAWN, ...change });
    ids.add((await app.game()).id);
  }
  expect(ids.size).toBe(4);
});

test("the inspector claims nothing while something is unread", async ({ app, page }) => {
  await app.visit(`${linkTo(DRAWN)}#/inspect`);
  const inspector = new Inspector(app);
  await expect(inspector.findings.getByRole("definition")).toHaveText(["Unknown", "–", "–", "–"]);
  await expect(page.getByRole("note")).toContainText("a grey line");
  await inspector.retype('"unread"', '"remarks"');
  await expect(inspector.solutions).toHaveText("2");
});

test("any other puzzle is stored and shared without its solution or its seed", async ({ app }) => {
  const meta = { generator: { name: "ninefold", seed: "31337" } };
  await app.play({ ...DRAWN, meta, givens: DRAWN.givens.with(8, 4), solution: SOLUTION });
  for (const puzzle of [(await app.game()).puzzle, await shared(app)]) {
    expect(JSON.stringify(puzzle)).not.toMatch(/31337|solution/);
  }
});

test("what was assumed is listed as text, in a game and in the inspector", async ({ app, page }) => {
  const assumed = ["green lines: German whispers", "<b>dots</b>: Kropki"];
  const items = page.getByRole("list", { name: "Assumed" }).getByRole("listitem");
  for (const meta of [{ assumed }, { ...DRAWN.meta, assumed }]) {
    await app.play({ ...DRAWN, meta });
    await expect(items).toHaveText(assumed);
    await expect(page.getByRole("note")).toContainText("was assumed");
  }
  await app.visit(`${linkTo({ ...DRAWN, meta: { assumed } })}#/inspect`);
  await expect(page.getByRole("region", { name: "Findings" }).locator(items)).toHaveText(assumed);
});
