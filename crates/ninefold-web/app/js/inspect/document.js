// The puzzle that is being set. A command changes it at once, and its text follows; typed text counts once the engine has
// read it. The engine reads after a command too, and one that it refuses is taken back.

import { EngineError, Latest, call, retrying } from "../engine/client.js";
import { messageOf, notify, report, sentence, withdraw } from "../shell/notices.js";
import { showRoute } from "../shell/router.js";
import { loadDraft, newDraftId, saveDraft } from "./drafts.js";
import { rewritten } from "./edits.js";
import { History } from "./history.js";
import { outlineOf } from "./outline.js";

/** @import { Fault, Puzzle } from "#api" */

/**
 * @typedef {object} Listeners
 * @property {(text: string) => unknown} onText
 * @property {(puzzle: Puzzle, isCommand: boolean) => unknown} onPuzzle It has changed.
 * @property {(puzzle: Puzzle, signal: AbortSignal) => unknown} onRead The engine has accepted it.
 * @property {(fault: Fault, sound?: string) => unknown} onFault The text is no puzzle. `sound` is the last that was.
 */

/**
 * @typedef {object} Options
 * @property {boolean} [isTyped] Whether it comes from a keystroke, and so is undone together with its neighbours.
 * @property {(fault: Fault) => unknown} [onRefusal] Is told, in place of the user, why it was taken back.
 */

/** The debounce: the engine reads the text once the typing has paused this long. */
const PAUSE_MS = 150;
const UNSOUND = "The text is not a sound puzzle yet. Mend it, or undo.";

/** @param {Fault} fault */
export const faultInWords = ({ cause, fix }) => sentence(fix ? `${cause}; ${fix}` : cause);

export class PuzzleDocument {
  /** The last puzzle that the text held. @type {Puzzle | null} */
  puzzle = null;
  /** Settles when the engine has accepted or refused the present text. @type {Promise<unknown> | null} */
  verdict = null;
  /** The text of `puzzle` as our own JSON, or `null` while the text is faulty or unread. @type {string | null} */
  #json = null;
  /** The last text that the engine accepted, which may be from an earlier visit. */
  #sound;
  /** The commands that the engine has yet to accept. @type {{ takeBack: () => void, json: string, onRefusal?: Options["onRefusal"] }[]} */
  #unchecked = [];
  #draftId;
  #readings;
  #listeners;

  /**
   * @param {{ text: string, draftId?: string, title?: string, sound?: string }} start A text becomes a draft when it is first changed.
   * @param {Listeners} listeners
   * @param {AbortSignal} signal
   */
  constructor({ text, draftId, title = "Untitled", sound }, listeners, signal) {
    this.#sound = sound;
    this.#draftId = draftId;
    this.#listeners = listeners;
    this.title = title;
    this.history = new History(text);
    this.#readings = new Latest(signal);
    addEventListener("storage", () => this.#followOtherTab(), { signal });
  }

  /** Has the first text read. */
  open() {
    this.#textChanged(0);
  }

  get isSound() {
    return this.#json !== null;
  }

  /** The puzzle, if it can be worked on. Otherwise the user is told why not. */
  demand() {
    if (this.#json === null) notify(this.verdict ? "The text is still being read." : UNSOUND);
    return this.#json === null ? null : this.puzzle;
  }

  /**
   * @param {(puzzle: Puzzle) => Puzzle} command
   * @param {Options} [options]
   * @returns {boolean} Whether there was a sound document to change.
   */
  run(command, { isTyped, onRefusal } = {}) {
    const [before, json] = [this.demand(), this.#json];
    if (!before || json === null) return false;
    const after = command(before);
    const text = rewritten(json, before, after);
    if (text === json) return true;
    this.#unchecked.push({ takeBack: this.history.checkpoint(), json, onRefusal });
    this.history.record(text, isTyped ? performance.now() : undefined);
    this.#textChanged(0, text);
    this.#save();
    return true;
  }

  /**
   * @param {string} text
   * @param {boolean} [isTyped]
   */
  write(text, isTyped = false) {
    this.history.record(text, isTyped ? performance.now() : undefined);
    this.#textChanged(isTyped ? PAUSE_MS : 0);
    this.#save();
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    if (!(direction === "undo" ? this.history.canUndo : this.history.canRedo)) return;
    this.history.step(direction);
    this.#textChanged(0);
    this.#save();
  }

  #save() {
    if (!this.#draftId) showRoute(`inspect/draft/${(this.#draftId = newDraftId())}`);
    const sound = this.#json === null ? this.#sound : undefined;
    saveDraft(this.#draftId, { title: this.title, text: this.history.text, sound });
  }

  #followOtherTab() {
    const draft = loadDraft(this.#draftId ?? "");
    if (!draft || draft.text === this.history.text) return;
    this.history.record(draft.text);
    this.#textChanged(PAUSE_MS);
  }

  /**
   * @param {number} delay Until the engine reads it.
   * @param {string | null} [json] The text as our own JSON, if a command made it.
   */
  #textChanged(delay, json = null) {
    const [{ text }, signal] = [this.history, this.#readings.next()];
    this.#json = null;
    this.#listeners.onText(text);
    if (json === null) this.#unchecked = [];
    else this.#accept(json, true);
    this.verdict = new Promise((resolve) => setTimeout(resolve, delay))
      .then(() => this.#read(text, signal))
      .catch((error) => this.#refuse(error))
      .finally(() => signal.aborted || (this.verdict = null));
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #read(text, signal) {
    const reply = await retrying(() => call({ op: "convert", puzzle: text, to: "json" }, signal), signal);
    [this.#sound, this.#unchecked] = [isOwnJson(text) ? text : reply.text, []];
    const puzzle = this.#json === this.#sound && this.puzzle ? this.puzzle : this.#accept(this.#sound, false);
    const title = puzzle.meta?.title;
    this.title = typeof title === "string" && title.trim() ? title : "Untitled";
    const draft = loadDraft(this.#draftId ?? "");
    if (draft?.text === text && (draft.sound || draft.title !== this.title)) this.#save();
    this.#listeners.onRead(puzzle, signal);
  }

  /**
   * @param {string} json
   * @param {boolean} isCommand
   */
  #accept(json, isCommand) {
    /** @type {Puzzle} */
    const puzzle = JSON.parse(json);
    [this.puzzle, this.#json] = [puzzle, json];
    withdraw(UNSOUND);
    this.#listeners.onPuzzle(puzzle, isCommand);
    return puzzle;
  }

  /** @param {unknown} error */
  #refuse(error) {
    if (!messageOf(error)) return;
    if (!(error instanceof EngineError) || error.fault.kind === "refused") return report(error);
    const last = this.#unchecked.pop();
    if (!last) {
      this.#json = null;
      return void this.#listeners.onFault(error.fault, this.#sound);
    }
    // If an earlier command was the cause, that is refused in its turn.
    last.takeBack();
    this.#textChanged(0, last.json);
    this.#save();
    if (last.onRefusal) last.onRefusal(error.fault);
    else notify(`That was taken back. ${faultInWords(error.fault)}`);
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
