// The puzzle in another format, or on paper.

import { Latest, call } from "../engine/client.js";
import { button, copyFrom, download, menu, waiting } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";

/** @import { Format, Puzzle } from "#api" */

/** By the API's name for it: a format's label, and the ending of its files. @type {Record<string, [string, string]>} */
const FORMATS = {
  json: ["ninefold (JSON)", "json"],
  line: ["One line", "txt"],
  grid: ["Text grid", "txt"],
  csv: ["Spreadsheet row (CSV)", "csv"],
  fpuzzles: ["f-puzzles (JSON)", "fpuzzles.json"],
  sudokupad: ["SudokuPad link", "txt"],
  "sudokupad-picture": ["SudokuPad link, to play only", "txt"],
  iss: ["Interactive Sudoku Solver", "iss"],
  ipuz: ["ipuz", "ipuz"],
  pencilmark: ["pencilmark (JSON)", "pencilmark.json"],
  svg: ["Picture (SVG)", "svg"],
};

/**
 * @param {Puzzle} puzzle
 * @param {string} title
 */
export function openExport(puzzle, title) {
  const result = h("div", { class: "stack" });
  const stem = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"]).join("-").slice(0, 60);
  const write = async (/** @type {string} */ to) => {
    fill(result, waiting("Writing…"));
    try {
      const text = await written(puzzle, /** @type {Format | "svg"} */ (to), tasks.next());
      fill(result, preview(text, `${stem}.${FORMATS[to][1]}`));
    } catch (error) {
      const message = messageOf(error);
      if (message) fill(result, h("p", { class: "callout faults", role: "alert" }, message));
    }
  };
  const labels = Object.entries(FORMATS).map(
    ([to, [label]]) => /** @type {[string, string]} */ ([to, label]),
  );
  const { closed } = openDialog("Export", menu("Format", labels, { value: "json", onChange: write }), result);
  const tasks = new Latest(closed);
  write("json");
}

/**
 * @param {Puzzle} puzzle
 * @param {Format | "svg"} to
 * @param {AbortSignal} signal
 */
async function written(puzzle, to, signal) {
  if (to === "svg") return (await call({ op: "draw", puzzle }, signal)).svg;
  return (await call({ op: "convert", puzzle, to }, signal)).text;
}

/**
 * @param {string} text
 * @param {string} fileName
 */
function preview(text, fileName) {
  const area = h("textarea", { rows: 10, readonly: true, "aria-label": "Exported text" }, text);
  const outcome = h("small", { role: "status" });
  const save = button("Download", () => download(fileName, text), { icon: "download", kind: "primary" });
  return [
    area,
    h(
      "div",
      { class: "row end" },
      outcome,
      button("Copy", () => copyFrom(area, outcome)),
      save,
    ),
  ];
}

/**
 * The page to print: the title, the grid and the rules in words.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export async function printoutOf(puzzle, signal) {
  const { svg } = await call({ op: "draw", puzzle, captions: "all" }, signal);
  const printout = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  // Without its class it keeps its own ink, whatever the theme.
  printout.removeAttribute("class");
  return printout;
}
