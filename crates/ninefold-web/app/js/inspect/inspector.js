// The inspector. The text is the one source of truth: drawing changes it, and all else follows from it.

import { positionOf } from "../board/positions.js";
import { EngineError, Latest, call, retrying } from "../engine/client.js";
import { variantOf } from "../game/titles.js";
import { gameOf } from "../play/puzzle-sources.js";
import { startGameFrom } from "../play/new-game.js";
import { sharePuzzle } from "../play/share.js";
import { button, iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { messageOf, notify, report, sentence, withdraw } from "../shell/notices.js";
import { setTitle, showRoute } from "../shell/router.js";
import { loadDraft, newDraftId, saveDraft } from "./drafts.js";
import { openExport, printoutOf } from "./exports.js";
import { Findings } from "./findings.js";
import { History } from "./history.js";
import { outlineOf, spanOfFault } from "./outline.js";
import { BoardPane } from "./board-pane.js";
import { Source } from "./source.js";
import { Tools } from "./tools.js";

/** @import { Puzzle } from "#api" */
/** @import { Spot } from "./board-pane.js" */

/** The debounce: the engine reads the text once the typing has paused this long. */
const PAUSE_MS = 150;
const UNSOUND = "The text is not a sound puzzle yet. Mend it, or undo.";

export class Inspector {
  /** The last puzzle that the text held. @type {Puzzle | null} */
  puzzle = null;
  /** The text of `puzzle` as our own JSON, or `null` while the text is faulty or unread. @type {string | null} */
  #document = null;
  #title = h("h1");
  #variant = h("p");
  #fault = h("div", { class: "slot", id: "source-fault", role: "status" });
  #printout = h("div", { class: "printout", "aria-hidden": "true" });
  #steps = {
    undo: iconButton("undo", "Undo", () => this.#step("undo")),
    redo: iconButton("redo", "Redo", () => this.#step("redo")),
  };
  /** Settles when the engine has accepted or refused the present text. @type {Promise<unknown> | null} */
  #verdict = null;
  /** The last sound text, which may be from an earlier visit. */
  #sound;
  /** @type {{ spot: Spot, onGrid: Spot }} */
  #pointed = { spot: {}, onGrid: {} };
  #draftId;
  #history;
  #readings;
  #signal;
  #source;
  #findings;
  /** @type {Tools} */
  #tools;

  /**
   * @param {{ text: string, draftId?: string, title?: string, sound?: string }} start A text becomes a draft when it is first changed.
   * @param {AbortSignal} signal
   */
  constructor({ text, draftId, title = "Untitled", sound }, signal) {
    this.#title.textContent = title;
    this.#sound = sound;
    this.#draftId = draftId;
    this.#signal = signal;
    this.#history = new History(text);
    this.#readings = new Latest(signal);
    this.#source = new Source({
      onType: (typed) => this.#replace(typed, performance.now()),
      onPoint: ({ rule, cell }) => {
        const position = typeof cell === "string" ? this.puzzle && positionOf(this.puzzle, cell) : cell;
        this.#light({ rule, position: position ?? undefined });
      },
    });
    const onPoint = (/** @type {Spot} */ spot) => this.point(spot);
    const onSelect = () => {
      this.#tools.selectionMoved();
      const position = this.boardPane.positions.at(-1);
      this.point({ position, rule: this.boardPane.ruleOn(position) }, "grid");
    };
    const onStroke = (/** @type {PointerEvent} */ end) => this.#tools.stroke(end);
    /** @type {BoardPane} */
    this.boardPane = new BoardPane(
      {
        onPoint: (spot) => this.point(spot, "grid"),
        onSelect,
        onStroke,
        isPath: () => this.#tools.isDrawingLines,
      },
      signal,
    );
    this.#findings = new Findings({ onMarks: (marks) => this.boardPane.mark(marks), onPoint }, signal);
    this.#tools = new Tools(this, signal);
    this.element = this.#layOut();
    addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    addEventListener("storage", () => this.#followOtherTab(), { signal });
    this.#textChanged(0);
  }

  /**
   * Changes the document for something drawn, and shows the result without waiting for the engine.
   * @param {(text: string) => string} change
   * @returns {boolean} Whether there was a sound document to change.
   */
  edit(change) {
    if (!this.#isSound() || this.#document === null) return false;
    const text = change(this.#document);
    if (text === this.#history.text) return true;
    this.#replace(text);
    this.#accept(text);
    return true;
  }

  /**
   * Lights a rule or a cell on both sides, and brings the rule's text into sight.
   * @param {Spot} spot
   * @param {"grid"} [origin] There, a rule for the whole grid is under every cell and would only distract.
   */
  point(spot, origin) {
    const rule = this.puzzle?.rules[spot.rule ?? -1];
    const isQuiet = origin === "grid" && !(rule && this.boardPane.cellsOf(rule).length > 0);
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
    this.boardPane.light(this.#document === null ? {} : onGrid);
    return true;
  }

  #layOut() {
    const withPuzzle = (/** @type {(puzzle: Puzzle) => unknown} */ action) => async () => {
      await this.#verdict;
      return this.#isSound() && this.puzzle && action(this.puzzle);
    };
    const play = (/** @type {Puzzle} */ puzzle) => {
      startGameFrom("Play", "Checking the puzzle…", (signal) => gameOf(puzzle, signal, { isExact: true }));
    };
    const share = (/** @type {Puzzle} */ puzzle) => sharePuzzle(puzzle, this.#signal);
    const save = (/** @type {Puzzle} */ puzzle) => openExport(puzzle, this.#title.textContent ?? "");
    const tidy = async (/** @type {Puzzle} */ puzzle) => {
      const before = this.#history.text;
      const { text } = await call({ op: "convert", puzzle, to: "json" }, this.#signal);
      if (this.#history.text === before && text !== before) this.#replace(text);
    };
    const printPuzzle = async (/** @type {Puzzle} */ puzzle) => {
      fill(this.#printout, await printoutOf(puzzle, this.#signal));
      print();
    };
    const actions = [
      button("Share", withPuzzle(share), { icon: "link" }),
      button("Export", withPuzzle(save), { icon: "download" }),
      button("Print", withPuzzle(printPuzzle), { icon: "print" }),
      button("Play", withPuzzle(play), { icon: "play", kind: "primary" }),
    ];
    const back = h(
      "a",
      { class: "button quiet round", href: "#/inspect", "aria-label": "Gallery" },
      icon("back"),
    );
    const titles = h("div", { class: "titles" }, this.#title, this.#variant);
    const textBar = h("header", {}, h("h2", {}, "JSON"), button("Tidy", withPuzzle(tidy), { kind: "quiet" }));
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
      h("div", { class: "drawn" }, this.boardPane.element, this.#tools.element),
      this.#findings.element,
      h(
        "section",
        { class: "card written", "aria-label": "Text" },
        textBar,
        this.#source.element,
        this.#fault,
      ),
      this.#printout,
    );
  }

  #isSound() {
    if (this.#document === null) notify(this.#verdict ? "The text is still being read." : UNSOUND);
    return this.#document !== null;
  }

  /**
   * @param {string} text
   * @param {number} [typedAt]
   */
  #replace(text, typedAt) {
    this.#history.record(text, typedAt);
    this.#textChanged(typedAt === undefined ? 0 : PAUSE_MS);
    this.#save();
  }

  /** @param {"undo" | "redo"} direction */
  #step(direction) {
    if (!(direction === "undo" ? this.#history.canUndo : this.#history.canRedo)) return;
    this.#history.step(direction);
    this.#textChanged(0);
    this.#save();
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const key =
      (event.ctrlKey || event.metaKey) && !document.querySelector("dialog") && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  #save() {
    if (!this.#draftId) showRoute(`inspect/draft/${(this.#draftId = newDraftId())}`);
    const sound = this.#document === null ? this.#sound : undefined;
    saveDraft(this.#draftId, { title: this.#title.textContent ?? "", text: this.#history.text, sound });
  }

  #followOtherTab() {
    const draft = loadDraft(this.#draftId ?? "");
    if (!draft || draft.text === this.#history.text) return;
    this.#history.record(draft.text);
    this.#textChanged(PAUSE_MS);
  }

  /** @param {number} delay Until the engine reads it. */
  #textChanged(delay) {
    const [{ text, canUndo, canRedo }, signal] = [this.#history, this.#readings.next()];
    this.#document = null;
    this.#source.show(text);
    this.#light({});
    this.#steps.undo.ariaDisabled = String(!canUndo);
    this.#steps.redo.ariaDisabled = String(!canRedo);
    this.#verdict = new Promise((resolve) => setTimeout(resolve, delay))
      .then(() => this.#read(text, signal))
      .catch((error) => this.#refuse(text, error, signal))
      .finally(() => signal.aborted || (this.#verdict = null));
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #read(text, signal) {
    const { text: canonical } = await retrying(
      () => call({ op: "convert", puzzle: text, to: "json" }, signal),
      signal,
    );
    const puzzle = this.#accept(isOwnJson(text) ? text : canonical);
    const title = puzzle.meta?.title;
    this.#title.textContent = typeof title === "string" && title.trim() ? title : "Untitled";
    setTitle(this.#title.textContent);
    const draft = loadDraft(this.#draftId ?? "");
    if (draft?.text === text && (draft.sound || draft.title !== this.#title.textContent)) this.#save();
    this.#findings.examine(puzzle);
    retrying(() => this.#describe(puzzle, signal), signal).catch(report);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  async #describe(puzzle, signal) {
    this.#variant.textContent = variantOf(await call({ op: "describe", puzzle }, signal));
    // Ready for the browser's own Print command, which cannot wait.
    fill(this.#printout, await printoutOf(puzzle, signal));
  }

  /** @param {string} json A sound document. */
  #accept(json) {
    /** @type {Puzzle} */
    const puzzle = JSON.parse(json);
    if (!this.#findings.isAbout(puzzle)) this.#findings.clear();
    [this.puzzle, this.#document, this.#sound] = [puzzle, json, json];
    withdraw(UNSOUND);
    fill(this.#fault);
    this.boardPane.element.classList.remove("stale");
    this.boardPane.show(puzzle).catch(report);
    this.boardPane.light(this.#pointed.onGrid);
    this.#tools.update();
    return puzzle;
  }

  /**
   * @param {string} text
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #refuse(text, error, signal) {
    const message = messageOf(error);
    if (!message) return;
    if (!(error instanceof EngineError) || error.fault.kind === "refused") return report(error);
    const { cause, fix } = error.fault;
    const span = spanOfFault(text, error.fault);
    const line = text.slice(0, span.start).split("\n").length;
    this.#document = null;
    this.#findings.clear();
    this.#source.markFault(span);
    this.boardPane.element.classList.add("stale");
    fill(this.#printout);
    const words = h("p", {}, sentence(fix ? `${cause}; ${fix}` : cause));
    const place = button(`Line ${line}`, () => this.#source.selectFault());
    fill(this.#fault, h("div", { class: "callout faults" }, place, words));
    // The text's error is already shown, so a failure to draw the last valid state is ignored.
    if (!this.puzzle) this.#showLastSound(signal).catch(() => {});
  }

  /** @param {AbortSignal} signal */
  async #showLastSound(signal) {
    if (!this.#sound) return;
    const { text } = await call({ op: "convert", puzzle: this.#sound, to: "json" }, signal);
    await this.boardPane.show(JSON.parse(text));
  }
}

/**
 * Whether a text that the engine has read is a document of our own, and so has a place for each rule.
 * @param {string} text
 */
function isOwnJson(text) {
  const format = outlineOf(text).root?.children.get("format");
  return (
    format !== undefined && text.slice(format.start, format.end) === '"sudoku-puzzle"' && text[0] !== "\ufeff"
  );
}
