// The limits that the manual states for the app, each at its edge.

import { example, expect, test } from "./harness.js";
import { Inspector } from "./inspector.js";

/**
 * The JSON of a value, with spaces before its last brace to make up a length.
 * @param {object} value
 * @param {number} length
 */
const padded = (value, length) =>
  `${JSON.stringify(value)
    .slice(0, -1)
    .padEnd(length - 1)}}`;

for (const isPast of [false, true]) {
  const side = isPast ? "past" : "at";

  test(`a pasted puzzle ${side} the limit for correcting its reading can be played`, async ({
    app,
    page,
  }) => {
    const cell = (/** @type {string} */ digit) =>
      digit === "." ? {} : { value: Number(digit), given: true };
    const grid = ["..34", "3412", "..43", "4321"].map((row) => [...row].map(cell));
    const line = [{ lines: [["R1C2", "R2C3"]], outlineC: "#AA5500", width: 0.2 }];
    await app.visit();
    await app.grid.waitFor();
    await app.paste(padded({ size: 4, grid, line, ruleset: "Mind the brown line." }, 200_000 + +isPast));
    await expect(page.getByRole("note")).toContainText("could not read all");
    await app.type(0, 1);
    await page.reload();
    await expect(app.cell(0)).toHaveAccessibleName(/: 1/);
    await expect(page.getByText("Correct the reading")).toBeVisible({ visible: !isPast });
  });

  test(`a text ${side} the limit for lighting its rules is read`, async ({ app, page }) => {
    const inspector = new Inspector(app);
    await inspector.open("new/4");
    await inspector.write(padded(example("killer"), 100_000 + +isPast));
    await expect(inspector.solutions).toHaveText("1");
    await inspector.pointAt(app.cell(0));
    await expect(page.locator(".board-frame .lit").first()).toBeAttached();
    await expect(page.locator(".source .lit").first()).toBeAttached({ attached: !isPast });
  });

  test(`a faulty file ${side} the limit for mending gets its fault named`, async ({ app, page }) => {
    await app.visit("#/inspect");
    const buffer = Buffer.from(padded({ ...example("killer"), digits: "nine" }, 1_000_000 + +isPast));
    await page.locator("[type=file]").setInputFiles({ name: "big.json", mimeType: "text/plain", buffer });
    await expect(isPast ? page.getByRole("alert") : new Inspector(app).fault).toContainText("nine");
    expect(page.url().includes("/draft/")).toBe(!isPast);
  });
}
