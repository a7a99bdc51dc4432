// Help with the puzzle: hints in three degrees, and the replay of the whole solve.

import { digitOf, positionOf } from "../board/positions.js";
import { Latest, call } from "../engine/client.js";
import { candidatesOf } from "../game/candidates.js";
import { hasFog } from "../game/fog.js";
import { HINTS_TO_FLOOR } from "../game/score.js";
import { button, iconButton, waiting } from "../shell/controls.js";
import { confirmThen } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";
import { settings } from "../shell/settings.js";
import { mendingButtons } from "./remarks.js";
import { Stepper } from "./stepper.js";
import { notedTopology } from "./views.js";

/** @import { CellView } from "../board/cell.js" */
/** @import { Hint } from "#api" */
/** @import { Child } from "../shell/dom.js" */
/** @import { Player } from "./player.js" */

/** @type {Record<string, string>} */
const REFUSALS = {
  fog: "ninefold finds no further digit from the clues that are lit. It makes less of a half-hidden clue than you may.",
  timeout: "The engine ran out of time on this puzzle.",
};

export class Coach {
  #title = h("h2");
  #body = h("div", { class: "stack", "aria-live": "polite" });
  #actions = h("div", { class: "row" });
  #player;
  #requests;
  /** The grid that the help on show is about. @type {string | null} */
  #grid = null;
  /** The last hint. @type {{ position: string, hint: Hint } | null} */
  #last = null;
  /** The number of moves when the help was shown. */
  #done = 0;
  #degree = 0;
  /** @type {Stepper | null} */
  #stepper = null;
  #isReplay = false;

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
    const { game, save } = session;
    // Every empty cell has notes, so that a hint is short: the page can write down what it rules out.
    const progress = game.grid.map((entry, at) =>
      entry === game.range.blank ? game.allowedByNotes(at) : entry,
    );
    const position = JSON.stringify([progress, save.fingerprint]);
    if (this.#last?.position !== position) {
      const [degree, look] = [this.#degree, this.#last?.hint.look];
      const hint = await this.#ask("Hint", (signal) => this.#hintFor(progress, signal));
      if (!hint) return;
      [this.#last, this.#degree] = [{ position, hint }, hint.look === look ? degree : 0];
      const goalDigit = hint.goal ? save.solution?.[positionOf(save.puzzle, hint.goal)] : null;
      session.actEvenIfPaused((game) => game.payFor(hint, goalDigit));
    }
    this.#degree = Math.min(3, this.#degree + 1);
    this.#showHint(this.#last.hint);
  }

  /**
   * Practice begins with its own technique, even where a hint would point at another.
   * @param {import("#api").Position} progress
   * @param {AbortSignal} signal
   */
  async #hintFor(progress, signal) {
    const { game, save } = this.#player.session;
    const request = /** @type {const} */ ({ op: "hint", puzzle: game.puzzleAsLit, progress });
    const hint = await call(request, signal);
    const isAside =
      "steps" in hint && !hint.mistakes && hint.steps[hint.obstacle ?? 0]?.code !== save.practice;
    if (!save.practice || save.done > 0 || !isAside) return hint;
    const listed = await call({ ...request, technique: save.practice }, signal);
    if (!("steps" in listed) || listed.steps.length === 0) return hint;
    return { ...listed, status: /** @type {const} */ ("unique"), steps: listed.steps.slice(0, 1) };
  }

  /** Whether the whole solve is on show, which lifts any fog. */
  get isReplaying() {
    return this.#isReplay && this.#stepper !== null;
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
    const {
      save: { puzzle },
      game,
    } = this.#player.session;
    const {
      area = [],
      mistakes = [],
      steps = [],
      obstacle = 0,
    } = (this.#degree > 0 && this.#last?.hint) || {};
    for (const cell of area) views[positionOf(puzzle, cell)].flags.push("focus");
    if (this.#degree > 1) {
      for (const cell of mistakes) views[positionOf(puzzle, cell)].flags.push("wrong", "conflict");
      const blockers = steps[obstacle]?.candidates?.map(({ cell }) => views[positionOf(puzzle, cell)]) ?? [];
      for (const view of blockers.filter(({ digit }) => game.range.isDigit(digit)))
        view.flags.push("evidence");
    }
    return { views };
  }

  async #replay() {
    const { session } = this.#player;
    const { puzzle } = session.save;
    let { topology } = session;
    const solve = await this.#ask("The whole solve", async (signal) => {
      if (hasFog(puzzle)) topology = await call({ op: "peers", puzzle }, signal);
      return call({ op: "explain", puzzle }, signal);
    });
    if (!solve) return;
    session.actEvenIfPaused(({ save }) => (save.hints = Math.max(save.hints, HINTS_TO_FLOOR)));
    const route = { start: puzzle.givens, steps: solve.steps, showsEnd: true };
    const stepper = new Stepper({ puzzle, topology }, route, () => this.#player.render());
    [this.#stepper, this.#isReplay] = [stepper, true];
    stepper.element.classList.add("replay");
    const { text, key_steps } = solve.summary;
    const jumps = key_steps.map((step) => button(`Step ${step}`, () => stepper.goTo(step - 1)));
    const summary = [h("h3", {}, "In short"), h("p", {}, text), h("div", { class: "row slot" }, jumps)];
    this.#show("The whole solve", [stepper.element, h("section", { class: "stack summary" }, summary)]);
    this.element.querySelector("input")?.focus({ preventScroll: true });
  }

  /** @param {Hint} hint */
  #showHint({ look, nudge, mistakes, struck = [], steps, goal }) {
    const player = this.#player;
    const { session } = player;
    const title = `Hint ${this.#degree} of 3`;
    const more = (/** @type {string} */ label) => button(label, () => this.hint(), { kind: "primary" });
    [this.#stepper, this.#isReplay] = [null, false];
    if (this.#degree === 1) return this.#show(title, h("p", {}, look), more("Tell me more"));
    if (this.#degree === 2) {
      return this.#show(
        title,
        h("p", {}, `${look} ${nudge}`),
        more(mistakes ? "What now?" : "Show the step"),
      );
    }
    if (mistakes && session.game.wrong.length > 0) {
      const offer = "You can erase what is wrong, or go back to the last position with no mistake.";
      return this.#show(title, h("p", {}, `${nudge} ${offer}`), ...mendingButtons(player));
    }
    if (mistakes) {
      const mend = () => player.act((game) => game.correctNotes(this.#candidates(struck), true));
      const digits = struck.map((lacking) => `${lacking.replace("=", " is ")}.`).join(" ");
      return this.#show(
        title,
        h("p", {}, `${nudge} ${digits}`),
        button("Mend the notes", mend, { kind: "primary" }),
      );
    }
    const [topology, { grid, range }] = [notedTopology(session), session.game];
    const hasNotes = String(topology.allowed) !== String(session.topology.allowed) || session.save.auto_notes;
    this.#stepper = new Stepper({ puzzle: session.known, topology, hasNotes }, { start: grid, steps }, () =>
      player.render(),
    );
    const [placed, removed] = [
      steps.flatMap((step) => step.placements),
      steps.flatMap((step) => step.eliminations),
    ];
    const note = () =>
      player.act((game) =>
        game.correctNotes(this.#candidates(removed), false, candidatesOf(grid, topology, range.blank)),
      );
    this.#show(
      title,
      [
        this.#stepper.element,
        Boolean(goal) && h("p", {}, "A digit is still some way off. The hints on the way to it are free."),
      ],
      ...(placed.length > 0 ? [button("Enter it", () => this.#enter(placed), { kind: "primary" })] : []),
      ...(removed.length > 0 ? [button("Note it", note, placed.length > 0 ? {} : { kind: "primary" })] : []),
    );
  }

  /**
   * @param {string[]} deductions
   * @returns {[position: number, digit: number][]}
   */
  #candidates(deductions) {
    return deductions.map((each) => [positionOf(this.#player.session.save.puzzle, each), digitOf(each)]);
  }

  /** @param {string[]} placements */
  #enter(placements) {
    const { topology, save } = this.#player.session;
    for (const [position, digit] of this.#candidates(placements)) {
      this.#player.act((game) => game.enter([position], digit, settings.tidy ? topology.peers : undefined));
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
      this.#show(title, h("p", {}, REFUSALS[reply.status] ?? REFUSALS.timeout));
    } catch (error) {
      const message = messageOf(error);
      if (message) this.#show(title, h("p", { role: "alert" }, message));
    }
    return null;
  }

  /**
   * @param {string} title
   * @param {Child | Child[]} body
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
