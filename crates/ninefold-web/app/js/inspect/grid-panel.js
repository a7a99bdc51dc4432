// The board's size, digits, grids, boxes and holes, and the puzzle's hidden numbers.

import { Latest, call, retrying } from "../engine/client.js";
import { rangeOf, upTo } from "../game/digits.js";
import { button, iconButton, menu, toggle } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { notify, report } from "../shell/notices.js";
import { rectangle, sorted } from "./cells.js";
import { isSame } from "./edits.js";
import { textField } from "./fields.js";
import { withValue } from "./kinds.js";
import {
  ARRANGEMENTS,
  arranged,
  arrangementOf,
  boxShapes,
  countingFrom,
  isGrid,
  originOf,
  resized,
  withCells,
  withDigitCount,
  withGrid,
  withHoles,
  withLooseBoxes,
} from "./layout.js";
import { Region } from "./region.js";

/** @import { Puzzle, RegionPattern, Rule } from "#api" */

const MOST_DIGITS = 32;
const MOST_SIDE = 60;
/** @type {Record<string, string>} */
const PATTERN_LABELS = { X: "Both diagonals", Windoku: "Windows" };

/** @param {(string | number)[]} values */
const optionsOf = (values) =>
  values.map((value) => /** @type {[string, string]} */ ([`${value}`, `${value}`]));

export class GridPanel {
  #shape = new Region("fields");
  #patterns = new Region("slot");
  #hidden = new Region("stack slot");
  #document;
  #selection;
  #onJigsaw;
  #loads;

  /**
   * @param {import("./document.js").PuzzleDocument} document
   * @param {{ selection: () => string[], onJigsaw: () => unknown }} grid
   * @param {AbortSignal} signal
   */
  constructor(document, { selection, onJigsaw }, signal) {
    this.#document = document;
    this.#selection = selection;
    this.#onJigsaw = onJigsaw;
    this.#loads = new Latest(signal);
    const fillHoles = (/** @type {Puzzle} */ puzzle) =>
      withCells(puzzle, rectangle([1, 1], [puzzle.board.rows, puzzle.board.cols]));
    const holes = [
      button("Cut out selected", () => this.#withSelection((puzzle, cells) => withHoles(puzzle, cells))),
      button("Fill the holes", () => this.#run(fillHoles)),
    ];
    const hidden = h(
      "details",
      {},
      h("summary", {}, "Hidden numbers and layers"),
      h("div", { class: "stack" }, this.#hidden.element, this.#declarer()),
    );
    this.element = h(
      "div",
      { class: "stack" },
      this.#shape.element,
      this.#patterns.element,
      h("div", { class: "row" }, holes),
      hidden,
    );
  }

  update() {
    const { puzzle } = this.#document;
    if (!puzzle || this.element.hidden) return;
    const [grids, digits] = [puzzle.rules.filter(isGrid), rangeOf(puzzle).all];
    const hasBoxes = puzzle.rules.some(({ type }) => type === "box");
    const boxes = hasBoxes ? "Irregular" : Array.isArray(grids[0]?.box) ? grids[0].box.join("×") : "None";
    const arrangement = arrangementOf(puzzle);
    this.#shape.show([puzzle.board, digits, arrangement, boxes], () => {
      /** @type {(label: string, values: (string | number)[], value: string | number, command: (puzzle: Puzzle, value: string) => Puzzle) => HTMLElement} */
      const setting = (label, values, value, command) =>
        menu(label, optionsOf([...new Set([...values, value])]), {
          value: `${value}`,
          onChange: (fresh) => this.#run((each) => command(each, fresh)),
        });
      const [{ rows, cols }, shapes] = [
        puzzle.board,
        boxShapes(puzzle.digits).filter((shape) => !shape.includes(1)),
      ];
      const size = grids.length > 0 ? puzzle.digits : Math.min(puzzle.digits, Math.max(rows, cols));
      const highest = upTo(MOST_DIGITS)
        .slice(size - 1)
        .map((count) => digits[0] + count - 1);
      const fitting = shapes.length > 0 ? Object.keys(ARRANGEMENTS) : ["One grid"];
      return [
        setting("Size", upTo(MOST_DIGITS).slice(1), size, (each, fresh) =>
          arranged(
            each,
            Number(fresh),
            boxShapes(Number(fresh))[0][0] > 1 ? (arrangement ?? "One grid") : "One grid",
          ),
        ),
        setting("Grids", fitting, arrangement ?? "Other", (each, name) =>
          name in ARRANGEMENTS ? arranged(each, size, name) : each,
        ),
        setting("Lowest digit", [0, ...upTo(10)], digits[0], (each, lowest) =>
          countingFrom(each, Number(lowest)),
        ),
        setting("Highest digit", highest, digits[digits.length - 1], (each, last) =>
          withDigitCount(each, Number(last) - digits[0] + 1),
        ),
        setting("Rows", upTo(MOST_SIDE), rows, (each, count) => resized(each, [Number(count), cols])),
        setting("Columns", upTo(MOST_SIDE), cols, (each, count) => resized(each, [rows, Number(count)])),
        setting(
          "Boxes",
          [...shapes.map((shape) => shape.join("×")), "Irregular", "None"],
          boxes,
          (each, name) => this.#boxed(each, name),
        ),
      ];
    });
    this.#hidden.show([puzzle.unknowns, puzzle.layers], () => this.#declared(puzzle));
    this.#showPatterns(puzzle).catch(report);
  }

  /**
   * Says how many clues a command has cost.
   * @param {(puzzle: Puzzle) => Puzzle} command
   */
  #run(command) {
    const clues = (/** @type {Puzzle} */ { rules }) =>
      rules.filter((rule) => !isGrid(rule) && rule.type !== "box" && rule.type !== "region").length;
    this.#document.run((before) => {
      const after = command(before);
      if (clues(after) < clues(before))
        notify("The clues that no longer fit are gone. Undo brings them back.");
      return after;
    });
  }

  /** @param {(puzzle: Puzzle, cells: string[]) => Puzzle} command */
  #withSelection(command) {
    const cells = this.#selection();
    if (cells.length === 0) notify("Select some cells first.");
    else this.#run((puzzle) => command(puzzle, cells));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} name A box's shape, such as `2×3`, or `Irregular` or `None`.
   */
  #boxed(puzzle, name) {
    const bare = { ...puzzle, rules: puzzle.rules.filter(({ type }) => type !== "box") };
    const shaped = (/** @type {number[] | undefined} */ box) =>
      bare.rules
        .filter(isGrid)
        .reduce(
          (each, grid) => withGrid(each, { type: box ? "box_grid" : "grid", box, origin: originOf(grid) }),
          bare,
        );
    if (name !== "Irregular") return shaped(name === "None" ? undefined : name.split("×").map(Number));
    queueMicrotask(this.#onJigsaw);
    return withLooseBoxes(
      puzzle.rules.some(({ type }) => type === "box_grid") ? puzzle : shaped(boxShapes(puzzle.digits)[0]),
    );
  }

  /** @param {Puzzle} puzzle */
  async #showPatterns(puzzle) {
    const signal = this.#loads.next();
    const frame = { ...puzzle, rules: puzzle.rules.filter((rule) => isGrid(rule) || rule.type === "box") };
    await this.#document.verdict;
    const { patterns } = await retrying(() => call({ op: "patterns", puzzle: frame }, signal), signal);
    const isPart = (/** @type {RegionPattern} */ { regions }, /** @type {Rule} */ rule) =>
      rule.type === "region" && regions.some((cells) => isSame(sorted(cells), sorted(rule.cells ?? [])));
    const isOn = (/** @type {RegionPattern} */ pattern) =>
      puzzle.rules.filter((rule) => isPart(pattern, rule)).length >= pattern.regions.length;
    const set = (/** @type {RegionPattern} */ pattern, /** @type {boolean} */ isWanted) =>
      this.#run((each) => {
        const added = isWanted
          ? pattern.regions.map((cells) => ({ type: "region", kind: pattern.kind, cells }))
          : [];
        return { ...each, rules: [...each.rules.filter((rule) => !isPart(pattern, rule)), ...added] };
      });
    this.#patterns.show([patterns, patterns.map(isOn)], () =>
      patterns.map((pattern) =>
        toggle(PATTERN_LABELS[pattern.name] ?? pattern.name, isOn(pattern), (isWanted) =>
          set(pattern, isWanted),
        ),
      ),
    );
  }

  #declarer() {
    const [name, low, high] = ["Name", "From", "To"].map((label) =>
      textField(label, () => {}, { autocapitalize: "off" }),
    );
    [name, low, high].forEach((field, at) => field.show(["T", 0, 1][at]));
    const declare = (/** @type {string} */ key) => () => {
      const range = [low, high].map(({ input }) => Number(input.value));
      this.#run((puzzle) => ({
        ...puzzle,
        format_version: 2,
        [key]: { ...Object(puzzle)[key], [name.input.value.trim()]: { range } },
      }));
    };
    return [
      h(
        "small",
        {},
        "A custom rule reads an unknown as T, and a layer, which has a number in every cell, as T(x).",
      ),
      h("div", { class: "fields thirds" }, name.element, low.element, high.element),
      h(
        "div",
        { class: "row" },
        button("Add an unknown", declare("unknowns")),
        button("Add a layer", declare("layers")),
      ),
    ];
  }

  /** @param {Puzzle} puzzle */
  #declared(puzzle) {
    /** @type {(each: Puzzle, path: string, value: unknown) => Puzzle} */
    const set = (each, path, value) => /** @type {Puzzle} */ (withValue(each, path, value));
    return /** @type {const} */ (["unknowns", "layers"]).flatMap((key) =>
      Object.entries(puzzle[key] ?? {}).map(([name, declared]) => {
        const { range, values, given = {} } = Object(declared);
        const words = `${name}${key === "layers" ? "(x)" : ""}: ${range?.join(" to ") ?? values.join(", ")}`;
        const remove = iconButton("bin", `Delete ${name}`, () =>
          this.#run((each) => set(each, `${key}.${name}`, undefined)),
        );
        const header = h("header", {}, h("strong", {}, words), remove);
        if (key === "unknowns") return header;
        const fix = (/** @type {string} */ value) =>
          this.#withSelection((each, cells) =>
            cells.reduce(
              (all, cell) =>
                set(all, `layers.${name}.given.${cell}`, value === "any" ? undefined : Number(value)),
              each,
            ),
          );
        const numbers = values ?? upTo(range[1] - range[0] + 1).map((at) => range[0] + at - 1);
        const fixed = Object.entries(given).map(([cell, value]) => `${cell}=${value}`);
        const chooser = menu(`Fix ${name} in the selected cells`, optionsOf(["–", "any", ...numbers]), {
          value: "–",
          onChange: (value) => value !== "–" && fix(value),
        });
        return h("div", {}, header, chooser, h("small", {}, fixed.join(" ")));
      }),
    );
  }
}
