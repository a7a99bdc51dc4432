// A game and all that surrounds it while it is open: storage, the clock and the engine's verdicts.
// It knows nothing of the page, and sends `change` when there is something new to show and `tick` each second.

import { Latest, call, retrying } from "../engine/client.js";
import { Game } from "../game/game.js";
import { report } from "../shell/notices.js";
import { onGamesChange, store } from "../shell/storage.js";
import { sightKey, sightOf } from "./sight.js";

/** @import { Conflict } from "#api" */
/** @import { Save } from "../game/save.js" */

const TICK_MS = 250;
/** A longer gap between ticks means that the computer slept. */
const LONGEST_TICK_MS = 5000;

export class Session extends EventTarget {
  /** @type {Conflict[]} */
  conflicts = [];
  /** Whether another tab has deleted the game. */
  isDeleted = false;
  #sight;
  #checks;
  #checkedGrid = "";
  #lastTick = performance.now();
  #wasRunning = false;

  /**
   * @param {Save} save
   * @param {import("./sight.js").Sight} sight
   * @param {AbortSignal} signal Closes the session.
   */
  constructor(save, sight, signal) {
    super();
    this.game = new Game(save);
    this.#sight = sight;
    this.signal = signal;
    this.#checks = new Latest(signal);
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    document.addEventListener("visibilitychange", () => this.#tick(), { signal });
    onGamesChange(() => this.#catchUp(), signal);
    this.#catchUp();
    this.#tick();
    this.#judge();
  }

  get save() {
    return this.game.save;
  }

  /** The givens and rules that the player may know. After a move that shifts fog, it follows with the engine's reply. */
  get known() {
    return this.#sight.known;
  }

  get topology() {
    return this.#sight.topology;
  }

  get isPaused() {
    return Boolean(this.save.paused && !this.save.finished);
  }

  get isPlayable() {
    return !this.save.finished && !this.isPaused && !this.isDeleted;
  }

  /** Whether the rules as read can be trusted to tell conflicts and notes. */
  get knowsRules() {
    return this.save.status !== "unread";
  }

  /**
   * Changes the game, and saves it before anything else can happen.
   * @param {(game: Game) => unknown} change
   */
  act(change) {
    this.#catchUp();
    if (this.isPlayable) this.#commit(change);
  }

  /**
   * As `act`, but also while paused: for resuming, and for counting a hint whose reply arrives during a pause.
   * @param {(game: Game) => unknown} change
   */
  actEvenIfPaused(change) {
    this.#catchUp();
    if (!this.save.finished && !this.isDeleted) this.#commit(change);
  }

  /** Brings back a deleted game. */
  restore() {
    store.put(this.save);
    this.#catchUp();
    this.#judge();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.actEvenIfPaused(({ save }) => (save.paused = isPaused || undefined));
    this.#tick();
  }

  /** @param {(game: Game) => unknown} change */
  #commit(change) {
    this.#tick();
    change(this.game);
    this.#store();
    this.#judge();
    this.#send("change");
  }

  #store() {
    this.game.stamp();
    store.put(this.save);
  }

  /** Takes over what another tab has done in this game. */
  #catchUp() {
    const stored = store.load(this.save.id);
    const isDeleted = !stored && !store.has(this.save.id);
    if (isDeleted !== this.isDeleted) {
      this.isDeleted = isDeleted;
      // Tabs hear of each other's writes late, so this one may have ticked since the deletion.
      if (isDeleted) store.removeClock(this.save.id);
      this.#send("change");
    }
    if (!stored || stored.updated <= this.save.updated) return;
    this.game = new Game(stored.finished ? stored : { ...stored, seconds: this.save.seconds });
    this.#check().catch(report);
    this.#send("change");
  }

  #judge() {
    const { solution } = this.save;
    if (solution && String(solution) === String(this.game.grid)) this.#finish();
    this.#check().catch(report);
  }

  /**
   * Asks what shows, and which of those rules are broken. That is also how a puzzle with several solutions is seen to
   * be solved.
   */
  async #check() {
    const signal = this.#checks.next();
    if (this.#sight.key !== sightKey(this.game)) {
      [this.conflicts, this.#checkedGrid] = [[], ""];
      this.#sight = await retrying(() => sightOf(this.game, signal), signal);
      this.#send("change");
    }
    const answer = this.game.grid;
    if (!this.knowsRules || String(answer) === this.#checkedGrid) return;
    this.#checkedGrid = "";
    // Drops `meta.unread`, so that the engine judges by the rules as read.
    const puzzle = { ...this.known, meta: undefined };
    const reply = await retrying(() => call({ op: "check", puzzle, answer }, signal), signal);
    if (String(answer) !== String(this.game.grid)) return;
    this.#checkedGrid = String(answer);
    this.conflicts = "conflicts" in reply ? reply.conflicts : [];
    if (reply.status === "solved" && this.game.fogged.size === 0) this.#finish();
    this.#send("change");
  }

  #finish() {
    if (this.save.finished || !store.has(this.save.id)) return;
    this.game.finish();
    this.conflicts = [];
    this.#store();
    this.#send("solved");
  }

  #tick() {
    const [now, { save }] = [performance.now(), this];
    if (this.#wasRunning && !save.finished) {
      const [before, passed] = [save.seconds, Math.min(now - this.#lastTick, LONGEST_TICK_MS)];
      save.seconds = Math.round(before * 1000 + passed) / 1000;
      if (Math.floor(save.seconds) > Math.floor(before)) {
        save.seconds = store.tick(save.id, save.seconds);
        this.#send("tick");
      }
    }
    this.#lastTick = now;
    this.#wasRunning = this.isPlayable && !document.hidden;
  }

  /** @param {"change" | "tick" | "solved"} type */
  #send(type) {
    this.dispatchEvent(new Event(type));
  }
}
