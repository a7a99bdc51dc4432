// The player: a board with its controls. The Play page and the embedded page both show one.

import { Board } from "../board/board.js";
import { drawRules } from "../board/drawing.js";
import { Selection } from "../board/selection.js";
import { COLOURS } from "../board/symbols.js";
import { Zoom } from "../board/zoom.js";
import { Latest, call, retrying } from "../engine/client.js";
import { hasFog } from "../game/fog.js";
import { Game } from "../game/game.js";
import { clockText } from "../game/time.js";
import { factsOf, titleOf } from "../game/titles.js";
import { button, iconButton, waiting } from "../shell/controls.js";
import { fill, h, styled } from "../shell/dom.js";
import { announce, report } from "../shell/notices.js";
import { onSettingsChange, settings } from "../shell/settings.js";
import { clueKey } from "./clue-key.js";
import { Coach } from "./coach.js";
import { Keypad, MODES } from "./keypad.js";
import { listenToKeys, openKeyHelp } from "./keys.js";
import { Pen, TOOLS } from "./pen.js";
import { Reading } from "./reading.js";
import { cageCards, doubt, faults, faultsCard } from "./remarks.js";
import { resultCard } from "./result.js";
import { rulesCard } from "./rules.js";
import { Session } from "./session.js";
import { sightOf } from "./sight.js";
import { Typist } from "./typing.js";
import { playViews } from "./views.js";

/** @import { Save } from "../game/save.js" */
/** @import { Mode } from "./keypad.js" */

/**
 * What the page round a player adds to it.
 * @typedef {object} PageParts
 * @property {HTMLElement[]} [header] Beside the title.
 * @property {HTMLElement[]} [footer] Among the lesser actions.
 * @property {HTMLElement[]} [result] On the score card.
 * @property {HTMLElement} [last] Below all else.
 */

export class Player {
  /** @type {Mode} */
  mode = "digit";
  #board;
  #zoom;
  #typist;
  #keypad;
  #coach;
  #reading;
  #extras;
  #drawings;
  /** What the board and the rules on show were made from. */
  #drawn;
  #titles = h("div", { class: "titles" });
  #doubt = h("div", { class: "slot" });
  #rules = h("div", { class: "slot" });
  #replay = button("Whole solve", () => this.#coach.replay(), { icon: "steps", kind: "quiet" });
  #shownFacts = "";
  #time = h("span", { class: "time", role: "timer", "aria-label": "Time" });
  #faults = h("div", { class: "slot faults-slot" });
  #cages = h("div", { class: "slot cages-slot" });
  #result = h("div", { class: "slot result-slot" });
  #shownFaults = "";
  #saidFaults = "";
  #revealed = "";

  /**
   * @param {Save} save
   * @param {AbortSignal} signal Ends the player.
   * @param {PageParts} extras
   */
  static async open(save, signal, extras) {
    const game = new Game(save);
    const { puzzle, options } = pictureOf(game, false);
    const board = await Board.of(puzzle, signal, options);
    const [sight, rules] = [await sightOf(game, signal), await rulesOf(board, signal)];
    return new Player(
      new Session(save, sight, signal),
      { board, rules, drawn: JSON.stringify({ puzzle, options }) },
      extras,
    );
  }

  /**
   * @param {Session} session
   * @param {{ board: Board, rules: HTMLElement, drawn: string }} first
   * @param {PageParts} extras
   */
  constructor(session, { board, rules, drawn }, extras) {
    this.session = session;
    this.#board = board;
    this.#drawn = drawn;
    this.#drawings = new Latest(session.signal);
    this.#zoom = new Zoom(board);
    this.#extras = extras;
    this.#typist = new Typist(session.game.range.highest, session.game.range.lowest === 0);
    this.selection = new Selection(board, () => {
      this.#typist.settle();
      if (this.selection.positions.length === 1) this.#reading.pointAt(this.selection.cursor);
      this.render();
    });
    this.pen = new Pen(this, board);
    this.#reading = new Reading(this);
    this.#keypad = new Keypad(this);
    this.#coach = new Coach(this);
    const panels = [this.#result, this.#coach.element, this.#keypad.element, this.#faults, this.#cages];
    const side = h(
      "div",
      { class: "side" },
      this.#doubt,
      panels,
      h("div", { class: "for-engine" }, waiting("Hints and conflicts will follow.")),
      this.#reading.element,
      fill(this.#rules, rules),
      this.#footer(),
      extras.last,
    );
    this.element = styled(h("div", { class: "player" }, this.#header(), this.#stage(), side), board.shape);

    session.addEventListener("change", () => this.render());
    session.addEventListener("tick", () => this.#showTime());
    session.addEventListener("solved", () => this.#celebrate());
    onSettingsChange(() => this.render(), session.signal);
    listenToKeys(this, session.signal);
    this.render();
  }

  /** @param {(game: Game) => unknown} change */
  act(change) {
    this.#typist.settle();
    this.session.act(change);
  }

  /**
   * @param {number} digit
   * @param {Mode} mode
   * @param {number[]} [positions]
   */
  press(digit, mode, positions = this.selection.positions) {
    const { save, topology, game } = this.session;
    if (mode === "pen") return this.#takeTool(digit);
    if (mode === "colours" ? digit < 1 || digit > COLOURS : !game.range.isDigit(digit)) return;
    this.act((game) => {
      if (mode === "digit") game.enter(positions, digit, settings.tidy ? topology.peers : undefined);
      else game.toggle(mode !== "colours" && save.auto_notes ? "struck" : mode, positions, digit);
    });
    this.sayCursor();
  }

  /** @param {number} number From 1. */
  #takeTool(number) {
    const [tool, label] = TOOLS[number - 1] ?? [];
    if (!tool) return;
    this.pen.tool = tool;
    announce(label);
    this.render();
  }

  /**
   * @param {number} figure
   * @param {Mode} mode
   */
  typeFigure(figure, mode) {
    const { positions } = this.selection;
    if (figure === 0 && !this.#typist.isOpen && this.session.game.range.lowest > 0) this.erase();
    else if (mode === "colours" || mode === "pen") this.press(figure, mode);
    else this.#typist.type(figure, (digit) => this.#pressForNow(digit, mode, positions));
    this.render();
  }

  /**
   * As `press`, but returns a function that undoes the move and any mistake, in case the key was the first figure
   * of a two-figure digit.
   * @param {number} digit
   * @param {Mode} mode
   * @param {number[]} positions
   */
  #pressForNow(digit, mode, positions) {
    const { done, mistakes } = this.session.save;
    this.press(digit, mode, positions);
    const { updated } = this.session.save;
    return () =>
      this.act((game) => {
        // Another tab has moved since.
        if (game.save.updated !== updated) return;
        if (game.save.done > done) game.undo();
        game.save.mistakes = mistakes;
      });
  }

  erase() {
    this.act((game) => game[this.mode === "pen" ? "erasePen" : "erase"](this.selection.positions));
    this.sayCursor();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    this.render();
  }

  nextMode() {
    const [mode, label] = MODES[(MODES.findIndex(([each]) => each === this.mode) + 1) % MODES.length];
    this.setMode(mode);
    announce(label);
  }

  askForHint() {
    this.#typist.settle();
    if (this.session.save.status === "unique" && this.session.isPlayable) this.#coach.hint();
  }

  focusBoard() {
    this.#board.cells[this.selection.cursor].focus({ preventScroll: true });
  }

  render() {
    if (this.#coach.isStale) return this.#coach.close();
    const { session } = this;
    const selected = session.save.finished ? [] : this.selection.positions;
    const own = playViews(session, selected, this.pen.bits);
    for (const position of session.save.finished ? [] : this.#reading.positions)
      own[position]?.flags.push("chosen");
    for (const view of this.#typist.waiting ? selected.map((position) => own[position]) : []) {
      if (!view.flags.includes("given"))
        Object.assign(view, { digit: this.#typist.waiting, flags: ["typing"] });
    }
    const { views, links } = this.#coach.scene(own);
    this.#board.show(views, { symbols: settings.symbols, links });
    this.element.classList.toggle("paused", session.isPaused || session.isDeleted);
    this.element.classList.toggle("deleted", session.isDeleted);
    this.element.classList.toggle("finished", session.save.finished !== null);
    this.#board.element.classList.toggle("numbered", !this.#coach.element.hidden);
    this.#revealHelp(views);
    this.#keypad.update();
    this.#reading.update();
    this.#redraw().catch(report);
    this.#showFacts();
    this.#showTime();
    this.#showFaults();
    fill(this.#cages, cageCards(session, selected));
    if (session.save.finished && !this.#result.firstChild) {
      fill(this.#result, resultCard(session.save, this.#extras.result ?? []));
    }
  }

  /** Follows the fog, a corrected reading and the end of the game, none of which holds up a move. */
  async #redraw() {
    const { puzzle, options } = pictureOf(this.session.game, this.#coach.isReplaying);
    const wanted = JSON.stringify({ puzzle, options });
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const signal = this.#drawings.next();
    this.#board.redraw(puzzle, await retrying(() => drawRules(puzzle, signal, options), signal));
    styled(this.element, this.#board.shape);
    this.render();
    const rules = await retrying(() => rulesOf(this.#board, signal), signal);
    rules.open = this.#rules.querySelector("details")?.open ?? true;
    fill(this.#rules, rules);
  }

  #showFacts() {
    const { session } = this;
    const [facts, note] = [factsOf(session.save), doubt(session)];
    const shown = JSON.stringify([titleOf(session.save), facts, note && note.textContent]);
    this.#replay.hidden = session.save.status !== "unique";
    if (shown === this.#shownFacts) return;
    this.#shownFacts = shown;
    fill(this.#titles, h("h1", {}, titleOf(session.save)), h("p", { title: facts }, facts));
    fill(this.#doubt, note);
  }

  /** @param {import("../board/cell.js").CellView[]} views */
  #revealHelp(views) {
    const flagged = (/** @type {string} */ flag) =>
      this.#coach.element.hidden ? [] : [...views.keys()].filter((at) => views[at].flags?.includes(flag));
    const positions = ["placed", "wrong", "focus"].map(flagged).find((found) => found.length > 0) ?? [];
    if (String(positions) !== this.#revealed) this.#zoom.reveal(positions.map((at) => this.#board.cells[at]));
    this.#revealed = String(positions);
  }

  #showTime() {
    const { seconds, finished } = this.session.save;
    this.#time.textContent = clockText(seconds);
    this.#time.hidden = !settings.timer && !finished;
  }

  #showFaults() {
    const found = faults(this.session);
    if (JSON.stringify(found) !== this.#shownFaults) fill(this.#faults, faultsCard(found, this));
    if (found.text && found.text !== this.#saidFaults) announce(found.text);
    [this.#shownFaults, this.#saidFaults] = [JSON.stringify(found), found.text];
  }

  sayCursor() {
    announce(this.#board.cells[this.selection.cursor].ariaLabel ?? "");
  }

  #celebrate() {
    this.selection.set([]);
    this.element.classList.add("celebrating");
    this.#result.querySelector("section")?.focus();
  }

  #header() {
    const pause = iconButton("pause", "Pause", () => {
      this.session.pause(true);
      this.element.querySelector(".curtain")?.querySelector("button")?.focus();
    });
    pause.classList.add("pause");
    return h(
      "header",
      {},
      this.#titles,
      h("div", { class: "row" }, this.#time, pause, this.#zoom.button, this.#extras.header),
    );
  }

  #stage() {
    const resume = () => {
      this.session.pause(false);
      this.focusBoard();
    };
    const curtain = h(
      "div",
      { class: "curtain" },
      button("Resume", resume, { icon: "play", kind: "primary" }),
    );
    const farewell = h(
      "div",
      { class: "farewell" },
      h("p", { role: "status" }, "This game was deleted in another tab."),
      button("Bring it back", () => this.session.restore(), { icon: "undo" }),
    );
    return h("div", { class: "stage" }, this.#zoom.element, curtain, farewell);
  }

  #footer() {
    const restart = button("Clear", () => this.act((game) => game.restart()), {
      icon: "restart",
      kind: "quiet",
    });
    const keys = button("Keys", openKeyHelp, { icon: "keyboard", kind: "quiet" });
    restart.classList.add("while-playing");
    keys.classList.add("while-playing", "needs-keys");
    return h("div", { class: "row lesser" }, this.#replay, this.#extras.footer, restart, keys);
  }
}

/**
 * What the engine should draw. A solved puzzle of version 2 may have shading, regions or a loop to show.
 * @param {Game} game
 * @param {boolean} liftsFog
 */
function pictureOf({ save, grid, puzzleAsLit: puzzle }, liftsFog) {
  if (save.finished && puzzle.format_version > 1) return { puzzle, options: { entries: grid, found: true } };
  return { puzzle, options: liftsFog && hasFog(puzzle) ? { fog: false } : {} };
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function rulesOf(board, signal) {
  const { puzzle } = board;
  return rulesCard(puzzle, await call({ op: "describe", puzzle }, signal), await clueKey(board, signal));
}
