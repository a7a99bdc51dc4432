// Help with the puzzle: hints in three degrees, and the replay of the whole solve.

import { digitOf, positionOf } from "../board/positions.js";
import { Latest, call } from "../engine/client.js";
import { HINTS_TO_FLOOR } from "../game/score.js";
import { button, iconButton, waiting } from "../shell/controls.js";
import { confirmThen } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";
import { settings } from "../shell/settings.js";
import { mendingButtons } from "./remarks.js";
import { Stepper } from "./stepper.js";

/** @import { CellView } from "../board/cell.js" */
/** @import { Hint } from "#api" */
/** @import { Child } from "../shell/dom.js" */
/** @import { Player } from "./player.js" */

export class Coach {
  #title = h("h2");
  #body = h("div", { class: "stack", "aria-live": "polite" });
  #actions = h("div", { class: "row" });
  #player;
  #requests;
  /** The grid that the help on show is about. @type {string | null} */
  #grid = null;
  /** The last hint. @type {{ grid: string, hint: Hint } | null} */
  #last = null;
  /** The number of moves when the help was shown. */
  #done = 0;
  #degree = 0;
  /** @type {Stepper | null} */
  #stepper = null;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#requests = new Latest(player.session.signal);
    const header = h(
      "header",
      {},
      this.#title,
      iconButton("close", "Close the help", () => this.close()),
    );
    const attributes = { class: "card coach", "aria-label": "Help", hidden: true, tabindex: -1 };
    this.element = h("section", attributes, header, this.#body, this.#actions);
  }

  /** Gives the next degree of the hint for this position. */
  async hint() {
    const { session } = this.#player;
    const [{ puzzle }, progress] = [session.save, session.game.grid];
    if (this.#last?.grid !== String(progress)) {
      const hint = await this.#ask("Hint", (signal) => call({ op: "hint", puzzle, progress }, signal));
      if (!hint) return;
      this.#last = { grid: String(progress), hint };
      session.actEvenIfPaused((game) => game.payFor(hint));
    }
    this.#degree = Math.min(3, this.#degree + 1);
    this.#showHint(this.#last.hint);
  }

  replay() {
    const { finished, hints, band } = this.#player.session.save;
    if (finished || hints >= HINTS_TO_FLOOR) return void this.#replay();
    const cost = `This game will then count ${HINTS_TO_FLOOR} hints${band === null ? "" : ", which leaves a quarter of the score"}.`;
    confirmThen("Show the whole solve?", cost, "Show the solve", () => this.#replay());
  }

  close() {
    const hadFocus = this.element.contains(document.activeElement);
    this.#requests.cancel();
    [this.#grid, this.#stepper, this.#degree] = [null, null, 0];
    this.element.hidden = true;
    this.#player.render();
    if (hadFocus) this.#player.focusBoard();
  }

  /** Whether the help is about a position that the player has left, or hides a note just written. */
  get isStale() {
    const { game, save } = this.#player.session;
    if ((this.#stepper || this.#degree === 3) && this.#done !== save.done) return true;
    return this.#grid !== null && this.#grid !== String(game.grid);
  }

  /**
   * What the board should show, given the player's own position.
   * @param {(CellView & { flags: string[] })[]} views
   * @returns {{ views: CellView[], links?: Hint["steps"][0]["links"] }}
   */
  scene(views) {
    if (this.#stepper) return this.#stepper.scene;
    const { puzzle } = this.#player.session.save;
    const { area = [], mistakes = [], steps = [] } = (this.#degree > 0 && this.#last?.hint) || {};
    for (const cell of area) views[positionOf(puzzle, cell)].flags.push("focus");
    if (this.#degree > 1) {
      for (const cell of mistakes) views[positionOf(puzzle, cell)].flags.push("wrong", "conflict");
      const blockers = steps[0]?.candidates?.map(({ cell }) => views[positionOf(puzzle, cell)]) ?? [];
      for (const view of blockers.filter(({ digit }) => digit)) view.flags.push("evidence");
    }
    return { views };
  }

  async #replay() {
    const { session } = this.#player;
    const { puzzle } = session.save;
    const solve = await this.#ask("The whole solve", (signal) => call({ op: "explain", puzzle }, signal));
    if (!solve) return;
    session.actEvenIfPaused(({ save }) => (save.hints = Math.max(save.hints, HINTS_TO_FLOOR)));
    const route = { start: puzzle.givens, steps: solve.steps, showsEnd: true };
    this.#stepper = new Stepper(session, route, () => this.#player.render());
    this.#stepper.element.classList.add("replay");
    this.#show("The whole solve", this.#stepper.element);
    this.element.querySelector("input")?.focus({ preventScroll: true });
  }

  /** @param {Hint} hint */
  #showHint({ look, nudge, mistakes, steps }) {
    const player = this.#player;
    const title = `Hint ${this.#degree} of 3`;
    const more = (/** @type {string} */ label) => button(label, () => this.hint(), { kind: "primary" });
    this.#stepper = null;
    if (this.#degree === 1) return this.#show(title, h("p", {}, look), more("Tell me more"));
    if (this.#degree === 2) {
      return this.#show(
        title,
        h("p", {}, `${look} ${nudge}`),
        more(mistakes ? "What now?" : "Show the step"),
      );
    }
    if (mistakes) {
      const offer = "You can erase what is wrong, or go back to the last position with no mistake.";
      return this.#show(title, h("p", {}, `${nudge} ${offer}`), ...mendingButtons(player));
    }
    this.#stepper = new Stepper(player.session, { start: player.session.game.grid, steps }, () =>
      player.render(),
    );
    const placements = steps.flatMap((step) => step.placements);
    this.#show(
      title,
      this.#stepper.element,
      button("Enter it", () => this.#enter(placements), { kind: "primary" }),
    );
  }

  /** @param {string[]} placements */
  #enter(placements) {
    const { topology, save } = this.#player.session;
    for (const placed of placements) {
      const position = positionOf(save.puzzle, placed);
      this.#player.act((game) =>
        game.enter([position], digitOf(placed), settings.tidy ? topology.peers : undefined),
      );
      if (!save.finished) this.#player.selection.set([position]);
    }
  }

  /**
   * Asks the engine, and shows the wait and any failure. It gives `null` if there is no answer.
   * @template {{ status: string }} Reply
   * @param {string} title
   * @param {(signal: AbortSignal) => Promise<Reply>} request
   */
  async #ask(title, request) {
    [this.#stepper, this.#degree] = [null, 0];
    this.#show(title, waiting("Working it out…"));
    try {
      const reply = await request(this.#requests.next());
      if (reply.status === "unique") return /** @type {Reply & { status: "unique" }} */ (reply);
      this.#show(title, h("p", {}, "The engine ran out of time on this puzzle."));
    } catch (error) {
      const message = messageOf(error);
      if (message) this.#show(title, h("p", { role: "alert" }, message));
    }
    return null;
  }

  /**
   * @param {string} title
   * @param {Child} body
   * @param {...HTMLElement} actions
   */
  #show(title, body, ...actions) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#grid = String(this.#player.session.game.grid);
    this.#done = this.#player.session.save.done;
    this.element.hidden = false;
    fill(this.#title, title);
    fill(this.#body, body);
    fill(this.#actions, actions);
    if (hadFocus) (actions[0] ?? this.element).focus({ preventScroll: true });
    this.#player.render();
  }
}
