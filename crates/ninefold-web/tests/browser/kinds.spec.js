// Walks the engine's table of kinds, and the drawings. A new row is tested with no change here.

import { Inspector } from "./inspector.js";
import { expect, test } from "./harness.js";

/** @import { Page } from "@playwright/test" */
/** @import { Kind } from "../../app/js/inspect/gestures.js" */
/** @import { Parameter } from "../../app/js/inspect/kinds.js" */
/** @typedef {Kind & { title: string, fields: (Parameter & { label: string })[] }} Row */

/**
 * One way to work the studio. A stroke is a list of rows and columns.
 * @typedef {object} Hand
 * @property {(kind: Row) => Promise<unknown>} take
 * @property {(kind: Row, stroke: number[][]) => Promise<unknown>} draw
 * @property {(cell: number[]) => Promise<unknown>} select
 * @property {() => Promise<unknown>} redraw
 * @property {(field: Row["fields"][0], text: string) => Promise<unknown>} set
 * @property {() => Promise<unknown>} remove
 */

/** The types of parameter that any small digit, or the next option, will change. */
const [TYPED, PICKED] = [
  ["number", "digit", "digits", "text"],
  ["choice", "shape", "colour"],
];

/** Several times what a kind takes on a busy machine. */
const MOST_MS_A_KIND = 10_000;

/** The settings under Grid that a kind needs, if it does not fit a plain 6×6. @type {Record<string, Record<string, string>>} */
const BOARDS = { doppelganger: { "Lowest digit": "0", "Highest digit": "6" } };

/**
 * @param {Row} kind
 * @param {number} col Where it starts in the top row.
 */
function strokeFor({ gesture, takes, type }, col) {
  const block = [
    [1, col],
    [1, col + 1],
    [2, col + 1],
    [2, col],
  ];
  if (gesture === "origin") return [[type === "box_grid" ? 2 : 1, col]];
  if (gesture === "corner" || gesture === "spot") return block.slice(0, 1);
  if (gesture === "ray") return [block[0], block[3]];
  if (gesture === "diagonal") return block.slice(0, 3);
  return block.slice(0, gesture === "edge" || gesture === "groups" ? 2 : takes);
}

/**
 * The draft's clues once the engine has read and drawn them, the one that is chosen, and any complaint.
 * @param {Page} page
 */
const stateOf = (page) =>
  page.evaluate(async () => {
    while (!document.querySelector('[data-reading="false"] [data-current="true"]'))
      await new Promise((resolve) => setTimeout(resolve, 2));
    const { text } = JSON.parse(localStorage.getItem(`ninefold.draft.${location.hash.split("/")[3]}`) ?? "");
    const { rules, decorations = [], givens } = JSON.parse(text);
    /** @type {Record<string, unknown>[]} */
    const clues = [...rules, ...decorations];
    const at = [...document.querySelectorAll(".clue-list button")].findIndex(
      (each) => each.ariaPressed === "true",
    );
    const complaint = document.querySelector(".notice, .clue-form .faults:not(:empty)")?.textContent;
    return { text, puzzle: JSON.stringify([givens, clues]), clues, chosen: clues[at], complaint };
  });

/**
 * @param {Inspector} inspector
 * @param {Hand} hand
 */
async function walk(inspector, hand) {
  const { app } = inspector;
  const { page } = app;
  await page.addInitScript(() => localStorage.setItem("ninefold.json-folded", "true"));
  await app.visit("#/inspect/new/6");
  await page.getByRole("radio", { name: "Cage" }).waitFor();
  await app.type(35, 1);
  /** @type {Row[]} */
  const kinds = await page.evaluate(async (url) => {
    const paths = ["engine/client", "inspect/kinds", "inspect/fields"];
    const [{ call }, { DRAWINGS, LOOKS, parametersOf, titleOf }, { labelOf }] = await Promise.all(
      paths.map((path) => import(`${url}js/${path}.js`)),
    );
    const all = [...(await call({ op: "kinds", digits: 6 })).kinds, ...DRAWINGS];
    const fields = (/** @type {Kind} */ kind) =>
      [...parametersOf(kind), LOOKS[0]].map((each) => ({ ...each, label: labelOf(each) }));
    return all.map((kind) => ({ ...kind, title: titleOf(kind, all), fields: fields(kind) }));
  }, app.url);
  test.setTimeout(kinds.length * MOST_MS_A_KIND);
  expect(new Set(kinds.map(({ title }) => title)).size).toBe(kinds.length);
  let state = await stateOf(page);
  const blank = state;
  /** Does something that must change the puzzle. @type {(what: string, action: () => Promise<unknown>) => Promise<void>} */
  const changing = async (what, action) => {
    const before = state;
    await action();
    state = await stateOf(page);
    if (state.complaint || state.text === before.text)
      throw new Error(`${what}: ${state.complaint ?? "nothing changed"}`);
  };
  for (const kind of kinds) {
    for (const [label, value] of Object.entries(BOARDS[kind.key] ?? {})) {
      await inspector.choose("Grid");
      await changing(`making room for ${kind.key}`, () => page.getByLabel(label).selectOption(value));
      await inspector.choose("Clues");
      await app.type(0);
    }
    const [first, second] = [1, 2].map((col) => strokeFor(kind, col));
    await changing(`placing ${kind.key}`, async () => {
      await hand.take(kind);
      if (kind.gesture !== "switch") await hand.draw(kind, first);
      if (kind.gesture === "groups" && kind.takes)
        await hand.draw(
          kind,
          first.map(([row, col]) => [row + 1, col]),
        );
    });
    if (kind.gesture !== "switch") {
      await changing(`reshaping ${kind.key}`, async () => {
        await hand.select(first[0]);
        await hand.redraw();
        await hand.draw(kind, second);
      });
    }
    const field = kind.fields.find(({ type }) => [...TYPED, ...PICKED, "flag"].includes(type));
    if (field)
      await changing(`changing ${kind.key}`, () =>
        hand.set(field, state.chosen[field.key] === 2 ? "3" : "2"),
      );
    const { chosen } = state;
    const identity = { type: kind.type === "drawing" ? undefined : kind.type, kind: kind.kind, of: kind.of };
    for (const [key, value] of Object.entries(identity)) if (value) expect(chosen[key], kind.key).toBe(value);
    await changing(`removing ${kind.key}`, () => hand.remove());
    expect(state.clues, kind.key).not.toContainEqual(chosen);
    // A grid, or a rule that the kind brought with it, may have stayed.
    while (state.puzzle !== blank.puzzle)
      await changing(`undoing ${kind.key}`, () => page.keyboard.press("Control+z"));
  }
}

test("every kind is placed, reshaped, changed and removed by pointer", async ({ app, page }) => {
  const inspector = new Inspector(app);
  /** Quicker than a locator's click, which waits two frames for each control to keep still. */
  const click = async (/** @type {string} */ selector, words = "") => {
    const [x, y] = await page.evaluate(
      ([selector, words]) => {
        const control = [...document.querySelectorAll(selector)].find(
          (each) => !words || each.textContent === words,
        );
        if (!control) throw new Error(`there is no ${selector} ${words}`);
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      },
      [selector, words],
    );
    await page.mouse.click(x, y);
  };
  await walk(inspector, {
    async take({ title }) {
      await click(".setting .button", "Add a rule…");
      await click(".palette strong", title);
    },
    draw({ gesture }, stroke) {
      const [[row, col]] = stroke;
      /** @type {Record<string, number[][]>} */
      const clicks = {
        edge: [[row, col + 0.4]],
        corner: [[row + 0.4, col + 0.4]],
        ray: [[0, col]],
        diagonal: [
          [0, col - 1],
          [1, col],
        ],
      };
      return inspector.trace(...(clicks[gesture] ?? stroke));
    },
    async select(cell) {
      await click(".tool-chips span", "Select");
      await inspector.trace(cell);
    },
    redraw: () => click(".current span", "Redraw"),
    async set({ key, label, type }, text) {
      if (key === "label" && (await inspector.form.getByLabel(label, { exact: true }).isHidden()))
        await click(".clue-form summary");
      if (PICKED.includes(type)) {
        const menu = inspector.form.getByLabel(label, { exact: true });
        return menu.selectOption({
          index: await menu.evaluate((/** @type {HTMLSelectElement} */ each) => each.selectedIndex + 1),
        });
      }
      await click(".clue-form label > span", label);
      if (type !== "flag") await page.keyboard.insertText(text);
    },
    remove: () => click('[aria-label="Delete this clue"]'),
  });
});

test("every kind is placed, reshaped, changed and removed by keyboard", async ({ app, page }) => {
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /**
   * @param {number[]} from
   * @param {number[]} to
   */
  const arrows = ([row, col], [goalRow, goalCol]) => [
    ...Array(Math.abs(goalRow - row)).fill(goalRow > row ? "ArrowDown" : "ArrowUp"),
    ...Array(Math.abs(goalCol - col)).fill(goalCol > col ? "ArrowRight" : "ArrowLeft"),
  ];
  /** Leaves only that cell selected. @param {number[]} cell */
  const goTo = async (cell) => {
    const label = await page.evaluate(() => document.activeElement?.ariaLabel ?? "");
    const keys = arrows((label.match(/\d+/g) ?? []).map(Number), cell);
    await press(...(keys.length > 0 ? keys : ["ArrowRight", "ArrowLeft"]));
  };
  const focusedLabel = () =>
    page.evaluate(() => {
      const control = /** @type {HTMLInputElement} */ (document.activeElement);
      return control.tagName === "SUMMARY" ? "more" : control.labels?.[0]?.firstChild?.textContent;
    });
  await walk(new Inspector(app), {
    async take({ title }) {
      await press("/");
      await page.keyboard.insertText(title);
      await press("Enter");
    },
    async draw(_, stroke) {
      await goTo(stroke[0]);
      await press(...stroke.slice(1).map((cell, at) => `Shift+${arrows(stroke[at], cell)}`), "Enter");
    },
    async select(cell) {
      await press("s");
      await goTo(cell);
      await press("Enter");
    },
    redraw: () => press("r"),
    async set({ label, type }, text) {
      await press("F2");
      for (let at = await focusedLabel(); at !== label; at = await focusedLabel())
        await press(...(at === "more" ? ["Enter"] : []), "Tab");
      await press(PICKED.includes(type) ? "ArrowDown" : type === "flag" ? "Space" : text, "Escape");
    },
    remove: () => press("Delete"),
  });
});
