// The tools, the chosen clue's form, and the list of the puzzle's clues.

import { EngineError, Latest, call, retrying } from "../engine/client.js";
import { rangeOf } from "../game/digits.js";
import { button, choice, iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { notify, report } from "../shell/notices.js";
import { isCell, namesIn, pairOf, rectangle } from "./cells.js";
import { ClueForm } from "./clue-form.js";
import { cluesIn } from "./commands.js";
import { Editor } from "./editor.js";
import { textField } from "./fields.js";
import { TOOLS, named } from "./gestures.js";
import { DRAWINGS, capitalised, cellsOf, kindIn, titleOf, typedOf } from "./kinds.js";
import { openPalette, wordsOf } from "./palette.js";
import { Region } from "./region.js";

/** @import { Fault, Puzzle } from "#api" */
/** @import { BoardPane, Spot } from "./board-pane.js" */
/** @import { PuzzleDocument } from "./document.js" */
/** @import { Kind } from "./gestures.js" */
/** @import { Clue } from "./kinds.js" */

/** @type {Record<string, [string, string]>} */
const PLAIN_TOOLS = {
  given: ["Given", "Select cells and type a digit. Delete empties them."],
  select: [
    "Select",
    "Click a clue to change it, or press Enter in one of its cells. Again takes the next clue there.",
  ],
  erase: [
    "Erase",
    "Click a clue or a given. Or move to its cell and press Delete; for an outside clue, select its first two cells.",
  ],
};
/** The kinds that are at hand in any puzzle. */
const FAVOURITES = ["cage", "line:thermo", "arrow", "edge:kropki"];
const MOST_RECENT = 3;
const MODES = { new: "Keep", redraw: "Redraw", add: "Add", remove: "Remove" };
const MODE_HELP = {
  redraw: "Draw it again, in its new place.",
  add: "Click or drag over the cells to add. Or select them, then Enter.",
  remove: "Click or drag over the cells to remove. Or select them, then Enter.",
};

export class CluePanel {
  #tools = new Region("tool-chips");
  #heading = new Region("stack");
  #modes = new Region("slot");
  #list = new Region("clue-list");
  #help = h("small");
  #formSlot = h("div", { class: "slot" });
  /** @type {{ kind: Kind, form: ClueForm, showNames?: (names: string) => unknown } | null} */
  #open = null;
  /** What the form last sent, until something else changes the clue. @type {Clue | null} */
  #sent = null;
  /** @type {string[]} */
  #recent = [];
  /** @type {string[]} */
  #functions = [];
  /** The digits for which the kinds were asked. */
  #digits = "";
  #document;
  #pane;
  #onPoint;
  #probes;
  #loads;

  /**
   * @param {PuzzleDocument} document
   * @param {BoardPane} pane
   * @param {(spot: Spot) => unknown} onPoint
   * @param {AbortSignal} signal
   */
  constructor(document, pane, onPoint, signal) {
    this.#document = document;
    this.#pane = pane;
    this.#onPoint = onPoint;
    this.#probes = new Latest(signal);
    this.#loads = new Latest(signal);
    this.editor = new Editor(document, pane, () => this.update());
    const more = button("Add a rule…", () => this.#browse(), { icon: "plus" });
    const current = h(
      "section",
      { class: "current", "aria-label": "Clue" },
      this.#heading.element,
      this.#modes.element,
      this.#help,
      this.#formSlot,
    );
    this.element = h("div", { class: "stack" }, this.#tools.element, more, current, this.#list.element);
    pane.element.addEventListener("keydown", (event) => {
      if (event.key === "/") this.#browse();
      else if (event.key === "F2") this.#focusForm();
      else if (!this.editor.key(event)) return;
      event.preventDefault();
    });
    this.element.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.defaultPrevented && pane.focus(),
    );
    signal.addEventListener("abort", () => this.#open?.form.destroy());
  }

  /** @param {boolean} [isCommand] Whether a command is the cause, which may be the form's own. */
  update(isCommand = false) {
    const [{ puzzle }, { editor }] = [this.#document, this];
    if (!puzzle) return;
    if (!isCommand) this.#sent = null;
    if (String(rangeOf(puzzle).all) !== this.#digits) this.#load(puzzle).catch(report);
    editor.follow(puzzle);
    const { chosen, stroked, mode, kind, tool } = editor;
    this.#pane.hasMargin = Boolean(stroked && TOOLS[stroked.gesture].usesMargin);
    this.#pane.single({ rule: chosen?.list === "rules" ? chosen.index : undefined, cells: editor.cells });
    this.#showTools(puzzle);
    this.#showHeading(puzzle);
    this.#modes.show(editor.modes, () => {
      const options = editor.modes.map((each) => /** @type {[typeof mode, string]} */ ([each, MODES[each]]));
      return [
        options.length > 0 &&
          choice("Its cells", options, { value: mode, onChange: (each) => editor.setMode(each) }),
      ];
    });
    this.#modes.check(mode);
    const typing = kind && typedOf(kind) && kind.gesture !== "switch" ? " Then type its number." : "";
    const help = stroked ? TOOLS[stroked.gesture].help + typing : PLAIN_TOOLS[tool]?.[1];
    fill(this.#help, mode === "new" ? help : MODE_HELP[mode]);
    this.#showForm(puzzle);
    this.#showList(puzzle);
  }

  /** @param {Puzzle} puzzle */
  async #load(puzzle) {
    const signal = this.#loads.next();
    this.#digits = String(rangeOf(puzzle).all);
    const { kinds, functions } = await retrying(
      () => call({ op: "kinds", digits: puzzle.digits, lowest_digit: puzzle.lowest_digit }, signal),
      signal,
    );
    this.#functions = functions;
    this.editor.learn([...kinds, ...DRAWINGS]);
    this.update();
  }

  #browse() {
    const { editor } = this;
    if (editor.kinds.length === 0) return notify("The kinds of rule are still loading.");
    openPalette(editor.kinds, ({ key }) => {
      this.#recent = [...this.#recent.filter((each) => each !== key), key].slice(-MOST_RECENT);
      this.#pane.focus();
      editor.take(key);
    });
  }

  #focusForm() {
    const first = this.#formSlot.querySelector("input, select, textarea, button, summary");
    if (first instanceof HTMLElement) first.focus();
  }

  /** @param {Puzzle} puzzle */
  #showTools(puzzle) {
    const { kinds, tool } = this.editor;
    const used = puzzle.rules
      .map((rule) => kindIn(kinds, "rules", rule))
      .filter((kind) => kind?.gesture !== "origin");
    const wanted = new Set([...FAVOURITES, ...used.map((kind) => kind?.key), ...this.#recent]);
    // The arrow keys pass over every chip, and taking up a rule for the whole grid would add it.
    const atHand = kinds.filter(
      ({ key, gesture }) => key === tool || (wanted.has(key) && gesture !== "switch"),
    );
    /** @type {[string, string][]} */
    const options = [
      ...Object.entries(PLAIN_TOOLS).map(([key, [name]]) => /** @type {[string, string]} */ ([key, name])),
      ...atHand.map((kind) => /** @type {[string, string]} */ ([kind.key, titleOf(kind, kinds)])),
    ];
    const onChange = (/** @type {string} */ key) => this.editor.take(key);
    this.#tools.show(options, () => [choice("Tool", options, { value: tool, onChange, look: "chips" })]);
    this.#tools.check(tool);
  }

  /** @param {Puzzle} puzzle */
  #showHeading(puzzle) {
    const { editor } = this;
    const [{ chosen, kind, kinds, tool }, digits] = [editor, rangeOf(puzzle).all];
    this.#heading.show([Boolean(chosen), kind?.key, tool === "given" && digits], () => {
      if (!chosen && !kind) {
        const keys = [
          ...digits.map((digit) => button(String(digit), () => editor.enter(digit))),
          button("Clear", () => editor.enter(null)),
        ];
        return [tool === "given" && h("div", { class: "digits" }, keys)];
      }
      const title = kind ? titleOf(kind, kinds) : "A rule to change in the JSON";
      const standsAlone = kind?.gesture === "switch" || kind?.gesture === "stamp";
      const actions = chosen
        ? [
            iconButton("bin", "Delete this clue", () => editor.remove()),
            iconButton("close", "Done with this clue", () => editor.choose(null)),
          ]
        : [standsAlone && button("Add with no cells", () => editor.addWithoutCells(), { kind: "quiet" })];
      return [
        h("header", {}, h("h2", {}, title), actions),
        kind?.sentence && kind.gesture !== "stamp" && h("p", {}, wordsOf(kind)),
      ];
    });
  }

  /** @param {Puzzle} puzzle */
  #showForm(puzzle) {
    const { editor } = this;
    const { kind, chosen } = editor;
    if (kind !== this.#open?.kind) {
      this.#open?.form.destroy();
      this.#open = kind ? this.#formFor(kind, puzzle) : null;
      this.#sent = null;
      fill(this.#formSlot, this.#open?.form.element);
    }
    if (!kind || this.#sent) return;
    this.#open?.form.show(chosen?.clue ?? editor.templateOf(kind, puzzle));
    this.#open?.form.blame(null);
    this.#open?.showNames?.(editor.names.join(", "));
  }

  /**
   * @param {Kind} kind
   * @param {Puzzle} puzzle
   */
  #formFor(kind, puzzle) {
    const { editor } = this;
    /** @type {(values: Clue, isTyped: boolean) => unknown} */
    const send = (values, isTyped) => {
      const blame = (/** @type {Fault | null} */ fault) => this.#sent === values && form.blame(fault);
      this.#sent = values;
      editor.change(values, { isTyped, onRefusal: blame });
      if (kind.gesture === "stamp" && !editor.chosen) this.#probe(values).then(blame, report);
    };
    const rename = (/** @type {string} */ text) => {
      editor.names = text.match(/[^\s,]+/g) ?? ["L"];
      const values = this.#sent ?? editor.chosen?.clue ?? editor.templateOf(kind, puzzle);
      const cells = namesIn(values.cells);
      const renamed =
        cells.length >= editor.names.length
          ? { ...values, cells: named(editor.names, cells) }
          : { ...values };
      form.show(renamed);
      form.blame(null);
      send(renamed, true);
    };
    const names =
      kind.gesture === "stamp"
        ? textField("Names of its cells (the last takes the rest)", rename, {
            spellcheck: "false",
            autocapitalize: "off",
          })
        : null;
    names?.element.classList.add("wide");
    const context = { selection: () => this.#pane.cells, digits: puzzle.digits, functions: this.#functions };
    const form = new ClueForm(kind, send, context, names?.element);
    return { kind, form, showNames: names?.show };
  }

  /**
   * The fault of a custom rule that has no cells yet. Its last name may be meant for one cell or for a list.
   * @param {Clue} values
   * @returns {Promise<Fault | null>}
   */
  async #probe(values) {
    const [{ puzzle }, { names }, signal] = [this.#document, this.editor, this.#probes.next()];
    if (!puzzle) return null;
    const all = rectangle([1, 1], [puzzle.board.rows, puzzle.board.cols]).filter((name) =>
      isCell(puzzle, pairOf(name)),
    );
    /** @type {Fault | null} */
    let fault = null;
    for (const extra of names.length > 1 ? [2, 0] : [0, 2]) {
      const cells = named(names, [...all, ...all].slice(0, names.length + extra));
      const text = JSON.stringify({
        ...puzzle,
        format_version: 2,
        rules: [...puzzle.rules, { ...values, cells }],
      });
      try {
        await call({ op: "fingerprint", puzzle: text }, signal);
        return null;
      } catch (error) {
        if (!(error instanceof EngineError)) throw error;
        fault = error.fault;
      }
    }
    return fault;
  }

  /** @param {Puzzle} puzzle */
  #showList(puzzle) {
    const { editor } = this;
    const { kinds, chosen } = editor;
    const rows = /** @type {const} */ (["rules", "decorations"]).flatMap((list) =>
      cluesIn(puzzle, list).map((clue, index) => {
        const kind = kindIn(kinds, list, clue);
        const typed = kind && typedOf(kind);
        const [first] = kind ? cellsOf(kind, clue) : [];
        const name = kind ? titleOf(kind, kinds) : capitalised(String(clue?.type ?? "drawing"));
        const words = [name, typed && clue[typed.key], clue?.label ?? clue?.text].filter(
          (part) => part || part === 0,
        );
        return {
          list,
          index,
          key: kind?.gesture === "switch" ? kind.key : "select",
          words: words.join(" "),
          first,
        };
      }),
    );
    const row = (/** @type {(typeof rows)[number]} */ { list, index, key, words, first }) => {
      const point = () => this.#onPoint(list === "rules" ? { rule: index } : {});
      const onclick = () => {
        editor.tool = key;
        editor.choose({ list, index });
        point();
      };
      const listeners = { onclick, onpointerenter: point, onmouseleave: () => this.#onPoint({}) };
      const onkeydown = (/** @type {KeyboardEvent} */ event) =>
        event.key === "Delete" && editor.remove({ list, index });
      return h(
        "li",
        {},
        h("button", { type: "button", ...listeners, onkeydown }, h("span", {}, words), h("small", {}, first)),
      );
    };
    this.#list.show(rows, () => [
      h("h2", {}, "In this puzzle"),
      h("ul", { "aria-label": "Clues" }, rows.map(row)),
    ]);
    this.#list.element.querySelectorAll("button").forEach((each, at) => {
      each.ariaPressed = String(rows[at].list === chosen?.list && rows[at].index === chosen.index);
    });
  }
}
