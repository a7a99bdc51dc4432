// The player: a board with its controls. The Play page and the embedded page both show one.

import { Board } from "../board/board.js";
import { Selection } from "../board/selection.js";
import { COLOURS } from "../board/symbols.js";
import { Zoom } from "../board/zoom.js";
import { call } from "../engine/client.js";
import { clockText } from "../game/time.js";
import { factsOf, titleOf } from "../game/titles.js";
import { button, iconButton, waiting } from "../shell/controls.js";
import { fill, h, styled } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { onSettingsChange, settings } from "../shell/settings.js";
import { clueKey } from "./clue-key.js";
import { Coach } from "./coach.js";
import { Keypad, MODES } from "./keypad.js";
import { listenToKeys, openKeyHelp } from "./keys.js";
import { cageCards, doubt, faults, faultsCard } from "./remarks.js";
import { resultCard } from "./result.js";
import { rulesCard } from "./rules.js";
import { Session } from "./session.js";
import { Typist } from "./typing.js";
import { playViews } from "./views.js";

/** @import { Game } from "../game/game.js" */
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
  #extras;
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
    const { puzzle } = save;
    const board = await Board.of(puzzle, signal);
    const topology = await call({ op: "peers", puzzle }, signal);
    // An unread rule may change what a cell sees, even in its row.
    if (save.status === "unread") topology.peers = puzzle.givens.map(() => []);
    const description = await call({ op: "describe", puzzle }, signal);
    const rules = rulesCard(puzzle, description, await clueKey(board, signal));
    return new Player(new Session(save, topology, signal), board, rules, extras);
  }

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {HTMLElement} rules
   * @param {PageParts} extras
   */
  constructor(session, board, rules, extras) {
    this.session = session;
    this.#board = board;
    this.#zoom = new Zoom(board);
    this.#extras = extras;
    this.#typist = new Typist(board.puzzle.digits);
    this.selection = new Selection(board, () => {
      this.#typist.settle();
      this.render();
    });
    this.#keypad = new Keypad(this);
    this.#coach = new Coach(this);
    const panels = [this.#result, this.#coach.element, this.#keypad.element, this.#faults, this.#cages];
    const side = h(
      "div",
      { class: "side" },
      doubt(session),
      panels,
      h("div", { class: "for-engine" }, waiting("Hints and conflicts will follow.")),
      rules,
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
    const { save, topology } = this.session;
    if (digit > (mode === "colours" ? COLOURS : save.puzzle.digits)) return;
    this.act((game) => {
      if (mode === "digit") game.enter(positions, digit, settings.tidy ? topology.peers : undefined);
      else game.toggle(mode !== "colours" && save.auto_notes ? "struck" : mode, positions, digit);
    });
    this.#sayCursor();
  }

  /**
   * @param {number} figure
   * @param {Mode} mode
   */
  typeFigure(figure, mode) {
    const { positions } = this.selection;
    if (figure === 0 && !this.#typist.isOpen) this.erase();
    else if (mode === "colours") this.press(figure, mode);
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
    this.act((game) => game.erase(this.selection.positions));
    this.#sayCursor();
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
    const own = playViews(session, selected);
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
    this.#showTime();
    this.#showFaults();
    fill(this.#cages, cageCards(session, selected));
    if (session.save.finished && !this.#result.firstChild) {
      fill(this.#result, resultCard(session.save, this.#extras.result ?? []));
    }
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

  #sayCursor() {
    announce(this.#board.cells[this.selection.cursor].ariaLabel ?? "");
  }

  #celebrate() {
    this.selection.set([]);
    this.element.classList.add("celebrating");
    this.#result.querySelector("section")?.focus();
  }

  #header() {
    const { save } = this.session;
    const pause = iconButton("pause", "Pause", () => {
      this.session.pause(true);
      this.element.querySelector(".curtain")?.querySelector("button")?.focus();
    });
    pause.classList.add("pause");
    return h(
      "header",
      {},
      h("div", { class: "titles" }, h("h1", {}, titleOf(save)), h("p", {}, factsOf(save))),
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
    const replay = button("Whole solve", () => this.#coach.replay(), { icon: "steps", kind: "quiet" });
    restart.classList.add("while-playing");
    keys.classList.add("while-playing", "needs-keys");
    return h(
      "div",
      { class: "row lesser" },
      this.session.save.status === "unique" && replay,
      this.#extras.footer,
      restart,
      keys,
    );
  }
}
