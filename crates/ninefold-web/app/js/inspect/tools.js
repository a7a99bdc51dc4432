// Drawing on the grid. Every stroke and key ends as a change to the text.

import { isOutside } from "../board/kinds.js";
import { strokeOf } from "../board/rule-cells.js";
import { call, retrying } from "../engine/client.js";
import { upTo } from "../game/digits.js";
import { Typist, figureOf } from "../play/typing.js";
import { button, choice, menu } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { announce, notify, report } from "../shell/notices.js";
import { withGivens, withRule, withVersion, withoutRule } from "./edits.js";
import { cageOn, dotOn, dotStamps, lineOn, lineStamps } from "./shapes.js";

/** @import { KindRow, Puzzle, Rule } from "#api" */
/** @import { Inspector } from "./inspector.js" */
/** @import { Stamp } from "./shapes.js" */
/** @typedef {"given" | "cage" | "line" | "dot" | "erase"} Tool */

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["given", "Given", "Select cells and type a digit. Delete empties them."],
  ["cage", "Cage", "Drag over cells, or select them with Shift and the arrows. Then type the total."],
  ["line", "Line", "Drag from the first cell to the last. Or use Shift and the arrows, then Enter."],
  ["dot", "Dot", "Click between two cells, or select both and press Enter. The same again removes it."],
  ["erase", "Erase", "Click a clue or a given. Or move to its cell and press Delete."],
];

const LOADING = "The kinds of clue are still loading.";

export class Tools {
  /** @type {Tool} */
  #tool = "given";
  /** Empty until the engine has listed its kinds. @type {Record<"line" | "dot", Stamp[]>} */
  #stamps = { line: [], dot: [] };
  /** @type {KindRow[]} */
  #kinds = [];
  /** The labels of the chosen stamps. */
  #chosen = { line: "", dot: "" };
  #options = h("div", { class: "options" });
  #total = h("input", { type: "text", inputmode: "numeric", id: "cage-total", autocomplete: "off" });
  /** The figures of a total typed on the grid since the selection last moved. */
  #figures = "";
  #digits = 0;
  #typist = new Typist(0);
  #inspector;
  #signal;

  /**
   * @param {Inspector} inspector
   * @param {AbortSignal} signal
   */
  constructor(inspector, signal) {
    this.#signal = signal;
    this.#inspector = inspector;
    const onChange = (/** @type {Tool} */ tool) => {
      this.#tool = tool;
      this.#showOptions();
    };
    const names = TOOLS.map(([tool, name]) => /** @type {[Tool, string]} */ ([tool, name]));
    const picker = choice("What to draw", names, { value: this.#tool, onChange });
    this.element = h("section", { class: "drawing-tools", "aria-label": "Drawing" }, picker, this.#options);
    this.#total.addEventListener("focus", () => this.#total.select());
    this.#total.addEventListener("input", () => {
      this.#total.value = this.#total.value.replace(/\D/g, "").slice(0, 3);
      this.#setTotal(this.#total.value);
    });
    inspector.boardPane.element.addEventListener(
      "keydown",
      (event) => this.#key(event) && event.preventDefault(),
    );
  }

  get isDrawingLines() {
    return this.#tool === "line";
  }

  /** Catches up with the puzzle. */
  update() {
    const { puzzle } = this.#inspector;
    if (!puzzle) return;
    if (puzzle.digits !== this.#digits) {
      [this.#digits, this.#typist] = [puzzle.digits, new Typist(puzzle.digits)];
      this.#showOptions();
      this.#loadStamps(puzzle.digits).catch(report);
    }
    if (document.activeElement !== this.#total)
      this.#total.value = String(puzzle.rules[this.#selectedCage(puzzle) ?? -1]?.sum ?? "");
  }

  selectionMoved() {
    this.#typist.settle();
    this.#figures = "";
    this.update();
  }

  /** @param {PointerEvent} end */
  stroke(end) {
    const { boardPane } = this.#inspector;
    const [{ positions }, spot] = [boardPane, boardPane.spotAt(end)];
    if (end.shiftKey || end.ctrlKey || end.metaKey) return;
    if (this.#tool === "erase") this.#erase(spot.position, spot.rule);
    else if (spot.position === undefined && positions.length < 2) return;
    else if (positions.length > 1) this.#draw(positions);
    else if (this.#tool === "dot") this.#draw(boardPane.pairAt(end));
  }

  /** @param {number} digits */
  async #loadStamps(digits) {
    const { kinds } = await retrying(() => call({ op: "kinds", digits }, this.#signal), this.#signal);
    if (digits !== this.#digits) return;
    const [line, dot] = [lineStamps(kinds, digits), dotStamps(kinds)];
    [this.#kinds, this.#stamps] = [kinds, { line, dot }];
    this.#chosen = { line: this.#chosen.line || line[0].label, dot: this.#chosen.dot || dot[0].label };
    if (this.#tool === "line" || this.#tool === "dot") this.#showOptions();
  }

  #showOptions() {
    const [, , help] = TOOLS.find(([tool]) => tool === this.#tool) ?? [];
    const { line, dot } = this.#chosen;
    const labels = (/** @type {Stamp[]} */ stamps) =>
      stamps.map(({ label }) => /** @type {[string, string]} */ ([label, label]));
    const key = (/** @type {number} */ digit) => button(String(digit), () => this.#enter(digit));
    const options = {
      given: () =>
        h(
          "div",
          { class: "digits" },
          upTo(this.#digits).map(key),
          button("Clear", () => this.#enter(0)),
        ),
      cage: () => h("div", { class: "menu" }, h("label", { for: this.#total.id }, "Total"), this.#total),
      line: () =>
        menu("Kind of line", labels(this.#stamps.line), {
          value: line,
          onChange: (label) => (this.#chosen.line = label),
        }),
      dot: () =>
        choice("Kind of dot", labels(this.#stamps.dot), {
          value: dot,
          onChange: (label) => (this.#chosen.dot = label),
          look: "chips",
        }),
      erase: () => null,
    };
    fill(this.#options, options[this.#tool](), h("small", {}, help));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was one of the tools'.
   */
  #key(event) {
    const { boardPane } = this.#inspector;
    const [{ positions }, figure] = [boardPane, figureOf(event)];
    const isDelete = event.key === "Delete" || event.key === "Backspace";
    if (event.ctrlKey || event.metaKey || event.altKey || positions.length === 0) return false;
    if (event.key === "Enter") this.#draw(positions);
    else if (this.#tool === "cage" && (figure !== null || isDelete)) {
      this.#figures = isDelete ? "" : this.#figuresWith(String(figure));
      this.#setTotal(this.#figures);
    } else if (figure === 0 && !this.#typist.isOpen) this.#enter(0);
    else if (figure !== null) this.#typist.type(figure, (digit) => this.#enter(digit, positions));
    else if (isDelete && this.#tool === "given") this.#enter(0);
    else if (isDelete) this.#erase(positions.at(-1), boardPane.ruleOn(positions.at(-1)));
    else return false;
    return true;
  }

  /** @param {string} figure It begins a new total if the cage could not reach the longer one. */
  #figuresWith(figure) {
    const { puzzle, boardPane } = this.#inspector;
    const cells = puzzle?.rules[this.#selectedCage(puzzle) ?? -1]?.cells ?? boardPane.positions;
    const most = upTo(this.#digits)
      .slice(-cells.length)
      .reduce((sum, digit) => sum + digit, 0);
    return Number(this.#figures + figure) > most ? figure : this.#figures + figure;
  }

  /** @param {number} digit */
  #enter(digit, positions = this.#inspector.boardPane.positions) {
    if (positions.length === 0) return notify("Select a cell first.");
    this.#inspector.edit((text) => withGivens(text, positions, digit));
  }

  /** @param {number[]} positions */
  #draw(positions) {
    const [{ puzzle, boardPane }, tool] = [this.#inspector, this.#tool];
    if (!puzzle) return;
    if (tool === "cage" && (positions.length > 1 || this.#selectedCage(puzzle) === undefined))
      this.#putCage(cageOn(puzzle, positions));
    if (tool !== "line" && tool !== "dot") return;
    const stamp = this.#stamps[tool].find(({ label }) => label === this.#chosen[tool]);
    if (!stamp) return notify(LOADING);
    if (tool === "dot") this.#toggleDot(puzzle, dotOn(puzzle, positions, stamp), stamp.version);
    else if (positions.length > 1) this.#putLine(puzzle, lineOn(puzzle, positions, stamp), stamp.version);
    boardPane.collapseSelection();
  }

  /** @param {ReturnType<typeof cageOn>} change */
  #putCage({ cage, index, trimmed }) {
    // From the last, so that a removal shifts no index that is yet to be used.
    const trim = (/** @type {string} */ whole) =>
      trimmed.reduceRight(
        (text, [at, rule]) => (rule.cells?.length ? withRule(text, rule, at) : withoutRule(text, at)),
        whole,
      );
    const { puzzle, boardPane } = this.#inspector;
    if (JSON.stringify(cage) === JSON.stringify(puzzle?.rules[index ?? -1]) && trimmed.length === 0) return;
    if (!this.#inspector.edit((text) => trim(withRule(text, cage, index)))) return;
    this.#inspector.point({ rule: boardPane.ruleOn(boardPane.positions[0], ({ type }) => type === "cage") });
    announce(`Drew cage ${cage.sum ?? ""} on ${cage.cells}`);
  }

  /**
   * A line drawn over one of its kind, from either end, takes its place.
   * @param {Puzzle} puzzle
   * @param {Rule} line
   * @param {number} version
   */
  #putLine(puzzle, line, version) {
    const course = (/** @type {Rule} */ rule) => `${rule.type} ${rule.kind} ${strokeOf(puzzle, rule).sort()}`;
    const index = puzzle.rules.findIndex((rule) => course(rule) === course(line));
    this.#put(line, index < 0 ? undefined : index, version);
  }

  /**
   * An edge has one mark: another sort replaces it, and the same sort removes it.
   * @param {Puzzle} puzzle
   * @param {Rule | null} dot
   * @param {number} version
   */
  #toggleDot({ rules }, dot, version) {
    if (!dot) return notify("A dot lies between two cells that share a side.");
    const edge = (/** @type {Rule} */ rule) => String(rule.cells?.toSorted());
    const sort = (/** @type {Rule} */ rule) => rule.color ?? rule.letter ?? `${rule.kind} ${rule.cells}`;
    const index = rules.findIndex((rule) => rule.type === "edge" && edge(rule) === edge(dot));
    if (index < 0) this.#put(dot, undefined, version);
    else if (sort(rules[index]) === sort(dot)) this.#remove(index);
    else this.#put(dot, index, version);
  }

  /** @param {string} figures Without any, the cage has no total. */
  #setTotal(figures) {
    const { puzzle, boardPane } = this.#inspector;
    if (!puzzle || boardPane.positions.length === 0) return notify("Select the cage's cells first.");
    const index = this.#selectedCage(puzzle);
    if (index === undefined && !figures) return;
    const change =
      index === undefined
        ? cageOn(puzzle, boardPane.positions)
        : { cage: puzzle.rules[index], index, trimmed: [] };
    const { type, ...rest } = change.cage;
    delete rest.sum;
    this.#putCage({ ...change, cage: { type, sum: Number(figures) || undefined, ...rest } });
  }

  /**
   * The cage that holds every selected cell.
   * @param {Puzzle} puzzle
   */
  #selectedCage(puzzle) {
    const { boardPane } = this.#inspector;
    const holdsAll = (/** @type {Rule} */ rule) =>
      rule.type === "cage" && boardPane.positions.every((each) => strokeOf(puzzle, rule).includes(each));
    return boardPane.ruleOn(boardPane.positions[0], holdsAll);
  }

  /**
   * A given goes before the clue beneath it. An outside clue goes only when it is itself pointed at. Houses and rules
   * for the whole grid go only from the text.
   * @param {number | undefined} position
   * @param {number | undefined} index The rule at that place.
   */
  #erase(position, index) {
    const { puzzle, boardPane } = this.#inspector;
    if (this.#kinds.length === 0) return notify(LOADING);
    const isInside = (/** @type {Rule} */ rule) => !isOutside(this.#kinds, rule);
    const found = puzzle?.rules[index ?? -1];
    if (position !== undefined && found && !isInside(found)) index = boardPane.ruleOn(position, isInside);
    const rule = puzzle?.rules[index ?? -1];
    if (position !== undefined && puzzle?.givens[position] && rule?.type !== "edge")
      this.#enter(0, [position]);
    else if (puzzle && rule && index !== undefined && !["row", "column", "box"].includes(rule.type)) {
      if (boardPane.cellsOf(rule).length > 0) this.#remove(index);
    }
  }

  /**
   * @param {Rule} rule
   * @param {number} [index]
   * @param {number} [version] The first version of the format that has the rule.
   */
  #put(rule, index, version = 1) {
    const last = this.#inspector.puzzle?.rules.length;
    if (!this.#inspector.edit((text) => withVersion(withRule(text, rule, index), version))) return;
    this.#inspector.point({ rule: index ?? last });
    announce(`Drew ${rule.kind ?? rule.type} on ${rule.cells ?? [rule.bulb, rule.lines]}`);
  }

  /** @param {number} index */
  #remove(index) {
    if (this.#inspector.edit((text) => withoutRule(text, index))) announce("Removed the clue");
  }
}
