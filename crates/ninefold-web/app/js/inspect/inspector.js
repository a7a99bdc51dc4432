// The setter's studio: one document, and the grid, tools, findings and text that are its views.

import { positionOf } from "../board/positions.js";
import { call, retrying } from "../engine/client.js";
import { variantOf } from "../game/titles.js";
import { gameOf } from "../play/puzzle-sources.js";
import { startGameFrom } from "../play/new-game.js";
import { sharePuzzle } from "../play/share.js";
import { button, choice, iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { report } from "../shell/notices.js";
import { setTitle } from "../shell/router.js";
import { BoardPane } from "./board-pane.js";
import { CluePanel } from "./clue-panel.js";
import { withGivens } from "./commands.js";
import { PuzzleDocument } from "./document.js";
import { openExport, printoutOf } from "./exports.js";
import { Findings } from "./findings.js";
import { TOOLS } from "./gestures.js";
import { GridPanel } from "./grid-panel.js";
import { Source } from "./source.js";
import { WordsPanel } from "./words-panel.js";

/** @import { Fault, Given, Puzzle, Status } from "#api" */
/** @import { Spot } from "./board-pane.js" */

/** @type {Partial<Record<Status, string>>} */
const SHARE_WARNINGS = {
  multiple:
    "This puzzle has more than one solution. Players will have to guess, and get no hints and no score.",
  none: "This puzzle has no solution.",
  timeout: "This puzzle is not known to have exactly one solution.",
  unread: "Some of this puzzle's rules were not read, so it is not known to have exactly one solution.",
};
/** The name and the printout can wait for a pause in the drawing. */
const PAUSE_MS = 200;

export class Inspector {
  #title = h("h1");
  #variant = h("p");
  #printout = h("div", { class: "printout", "aria-hidden": "true" });
  #steps = {
    undo: iconButton("undo", "Undo", () => this.#document.step("undo")),
    redo: iconButton("redo", "Redo", () => this.#document.step("redo")),
  };
  /** @type {{ spot: Spot, onGrid: Spot }} */
  #pointed = { spot: {}, onGrid: {} };
  /** @type {PuzzleDocument} */
  #document;
  /** @type {BoardPane} */
  #pane;
  /** @type {{ Clues: CluePanel, Grid: GridPanel, Words: WordsPanel }} */
  #panels;
  #tabs;
  #signal;
  #source;
  #findings;

  /**
   * @param {ConstructorParameters<typeof PuzzleDocument>[0]} start
   * @param {AbortSignal} signal
   */
  constructor(start, signal) {
    this.#signal = signal;
    this.#document = new PuzzleDocument(
      start,
      {
        onText: (text) => this.#showText(text),
        onPuzzle: (puzzle, isCommand) => this.#showPuzzle(puzzle, isCommand),
        onRead: (puzzle, reading) => this.#examine(puzzle, reading),
        onFault: (fault, sound) => this.#showFault(fault, sound),
      },
      signal,
    );
    this.#source = new Source(
      {
        onType: (text) => this.#document.write(text, true),
        onPoint: ({ rule, cell }) => {
          const { puzzle } = this.#document;
          const position = typeof cell === "string" ? puzzle && positionOf(puzzle, cell) : cell;
          this.#light({ rule, position: position ?? undefined });
        },
        onTidy: this.#withPuzzle((puzzle) => this.#tidy(puzzle)),
      },
      signal,
    );
    this.#pane = new BoardPane(
      {
        onPoint: (spot) => this.#point(spot, "grid"),
        onSelect: () => {
          this.#editor?.selectionMoved();
          const position = this.#pane.positions.at(-1);
          this.#point({ position, rule: this.#pane.rulesOn(position)[0] }, "grid");
        },
        onStroke: (stroke, spot) => this.#editor?.stroke(stroke, spot),
        isPath: () => TOOLS[this.#editor?.stroked?.gesture ?? "cells"].isPath ?? false,
      },
      signal,
    );
    const onPoint = (/** @type {Spot} */ spot) => this.#point(spot);
    const onGivens = (/** @type {Given[]} */ givens) =>
      this.#document.run((puzzle) =>
        givens.reduce((each, { cell, digit }) => withGivens(each, [positionOf(each, cell)], digit), puzzle),
      );
    this.#findings = new Findings({ onMarks: (marks) => this.#pane.mark(marks), onPoint, onGivens }, signal);
    const onJigsaw = () => {
      this.#turnTo("Clues");
      this.#editor?.take("box");
    };
    this.#panels = {
      Clues: new CluePanel(this.#document, this.#pane, onPoint, signal),
      Grid: new GridPanel(this.#document, { selection: () => this.#pane.cells, onJigsaw }, signal),
      Words: new WordsPanel(this.#document, signal),
    };
    const names = Object.keys(this.#panels).map((name) => /** @type {[string, string]} */ ([name, name]));
    this.#tabs = choice("What to set", names, { value: "Clues", onChange: (name) => this.#turnTo(name) });
    this.element = this.#layOut();
    this.#turnTo("Clues");
    this.#title.textContent = this.#document.title;
    addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    this.#document.open();
  }

  /** While another panel shows, a stroke only selects. */
  get #editor() {
    const { element, editor } = this.#panels.Clues;
    return element.hidden ? null : editor;
  }

  /** @param {string} name */
  #turnTo(name) {
    for (const [each, { element }] of Object.entries(this.#panels)) element.hidden = each !== name;
    for (const radio of this.#tabs.querySelectorAll("input")) radio.checked = radio.value === name;
    if (name !== "Clues") this.#panels.Clues.editor.take("given");
    this.#panels.Grid.update();
  }

  /**
   * Lights a rule or a cell on both sides, and brings the rule's text into sight.
   * @param {Spot} spot
   * @param {"grid"} [origin] There, a rule for the whole grid is under every cell and would only distract.
   */
  #point(spot, origin) {
    const rule = this.#document.puzzle?.rules[spot.rule ?? -1];
    const isQuiet = origin === "grid" && !(rule && this.#pane.cellsOf(rule).length > 0);
    const onGrid = origin === "grid" ? { rule: isQuiet ? undefined : spot.rule } : spot;
    if (this.#light(spot, onGrid) && !isQuiet && spot.rule !== undefined) this.#source.reveal(spot.rule);
  }

  /**
   * @param {Spot} spot
   * @param {Spot} onGrid
   * @returns {boolean} Whether anything changed.
   */
  #light(spot, onGrid = spot) {
    if (JSON.stringify({ spot, onGrid }) === JSON.stringify(this.#pointed)) return false;
    this.#pointed = { spot, onGrid };
    this.#source.light(spot.rule, spot.position);
    this.#pane.light(this.#document.isSound ? onGrid : {});
    return true;
  }

  /** @param {(puzzle: Puzzle) => unknown} action It waits for the engine's verdict on the last change. */
  #withPuzzle(action) {
    return async () => {
      while (this.#document.verdict && !this.#signal.aborted) await this.#document.verdict;
      const puzzle = !this.#signal.aborted && this.#document.demand();
      return puzzle && action(puzzle);
    };
  }

  #layOut() {
    const play = (/** @type {Puzzle} */ puzzle) => {
      startGameFrom("Play", "Checking the puzzle…", (signal) => gameOf(puzzle, signal, { isExact: true }));
    };
    const printPuzzle = async (/** @type {Puzzle} */ puzzle) => {
      fill(this.#printout, await printoutOf(puzzle, this.#signal));
      print();
    };
    const actions = [
      button(
        "Share",
        this.#withPuzzle((puzzle) => this.#share(puzzle).catch(report)),
        { icon: "link" },
      ),
      button(
        "Export",
        this.#withPuzzle((puzzle) => openExport(puzzle, this.#document.title)),
        { icon: "download" },
      ),
      button("Print", this.#withPuzzle(printPuzzle), { icon: "print" }),
      button("Play", this.#withPuzzle(play), { icon: "play", kind: "primary" }),
    ];
    const back = h(
      "a",
      { class: "button quiet round", href: "#/inspect", "aria-label": "Gallery" },
      icon("back"),
    );
    const titles = h("div", { class: "titles" }, this.#title, this.#variant);
    const panels = Object.values(this.#panels).map(({ element }) => element);
    return h(
      "div",
      { class: "inspector" },
      h(
        "header",
        {},
        back,
        titles,
        this.#steps.undo,
        this.#steps.redo,
        h("div", { class: "actions" }, actions),
      ),
      h("div", { class: "drawn" }, this.#pane.element),
      h("section", { class: "card setting", "aria-label": "Setting" }, this.#tabs, panels),
      h("div", { class: "results" }, this.#findings.element, this.#source.element),
      this.#printout,
    );
  }

  /** @param {Puzzle} puzzle */
  async #share(puzzle) {
    const warning = h("p", { class: "callout", role: "status" }, "Checking that it has one solution…");
    await sharePuzzle(puzzle, this.#signal, warning);
    const dialog = new AbortController();
    warning.closest("dialog")?.addEventListener("close", () => dialog.abort());
    const { status } = await call({ op: "solve", puzzle }, dialog.signal);
    fill(warning, SHARE_WARNINGS[status]).classList.add("faults", "slot");
  }

  /** @param {Puzzle} puzzle */
  async #tidy(puzzle) {
    const { history } = this.#document;
    const before = history.text;
    const { text } = await call({ op: "convert", puzzle, to: "json" }, this.#signal);
    if (history.text === before && text !== before) this.#document.write(text);
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const key =
      (event.ctrlKey || event.metaKey) && !document.querySelector("dialog") && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.#document.step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  /** @param {string} text */
  #showText(text) {
    const { canUndo, canRedo } = this.#document.history;
    this.#source.show(text);
    this.#light({});
    this.#steps.undo.ariaDisabled = String(!canUndo);
    this.#steps.redo.ariaDisabled = String(!canRedo);
    this.element.dataset.reading = "true";
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} isCommand
   */
  #showPuzzle(puzzle, isCommand) {
    if (!this.#findings.isAbout(puzzle)) this.#findings.clear();
    this.#source.blame(null);
    this.#pane.element.classList.remove("stale");
    // A command that the engine refuses is reported when it is taken back.
    this.#pane.show(puzzle).catch((error) => isCommand || report(error));
    this.#pane.light(this.#pointed.onGrid);
    this.#panels.Clues.update(isCommand);
    this.#panels.Grid.update();
    this.#panels.Words.update();
  }

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  #examine(puzzle, signal) {
    this.element.dataset.reading = "false";
    setTitle((this.#title.textContent = this.#document.title));
    this.#findings.examine(puzzle);
    const describe = async () => {
      this.#variant.textContent = variantOf(await call({ op: "describe", puzzle }, signal));
      // Ready for the browser's own Print command, which cannot wait.
      fill(this.#printout, await printoutOf(puzzle, signal));
    };
    setTimeout(() => retrying(describe, signal).catch(report), PAUSE_MS);
  }

  /**
   * @param {Fault} fault
   * @param {string} [sound]
   */
  #showFault(fault, sound) {
    this.element.dataset.reading = "false";
    this.#findings.clear();
    this.#source.blame(fault);
    this.#pane.element.classList.add("stale");
    fill(this.#printout);
    if (this.#document.puzzle || !sound) return;
    // The text's error is already shown, so a failure to draw the last sound state is ignored.
    call({ op: "convert", puzzle: sound, to: "json" }, this.#signal)
      .then(({ text }) => this.#pane.show(JSON.parse(text)))
      .catch(() => {});
  }
}
