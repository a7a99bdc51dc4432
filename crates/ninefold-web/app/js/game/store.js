// Saved games in the browser's storage. Each game has its own key and there is no index, so a tab never overwrites
// a game that it is not playing. The timer has a second key, so that a tick cannot overwrite a move.

import { newId, parseSave } from "./save.js";

/** @import { Save } from "./save.js" */
/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} KeyValueStorage */
/** @typedef {{ id: string, text: string, reason: string }} Unreadable */

const GAME = "ninefold.game.";
const CLOCK = "ninefold.clock.";

export class Store {
  #storage;
  #onStatus;
  /**
   * The games that storage would not take. They last as long as the page, and can be exported.
   * `wasStored`: storage had an earlier state.
   * @type {Map<string, { text: string, wasStored: boolean }>}
   */
  #unsaved = new Map();

  /**
   * @param {KeyValueStorage | null} storage `null` if the browser allows no storage.
   * @param {(isAllSaved: boolean) => void} onStatus Called after each write.
   */
  constructor(storage, onStatus) {
    this.#storage = storage;
    this.#onStatus = onStatus;
  }

  /** Every game, the latest first, and every text that is not one. */
  list() {
    const keys = Array.from({ length: this.#storage?.length ?? 0 }, (_, index) => this.#storage?.key(index));
    const ids = keys.flatMap((key) => (key?.startsWith(GAME) ? [key.slice(GAME.length)] : []));
    const found = [...new Set([...ids, ...this.#unsaved.keys()])].flatMap((id) => this.#read(id) ?? []);
    return {
      saves: found.filter((each) => "format" in each).sort((a, b) => b.updated - a.updated),
      unreadable: found.flatMap((each) => ("format" in each ? [] : [each])),
    };
  }

  /** @param {string} id */
  load(id) {
    const found = this.#read(id);
    return found && "format" in found ? found : null;
  }

  /**
   * Whether there is anything under an id, readable or not.
   * @param {string} id
   */
  has(id) {
    return this.#text(id) !== null;
  }

  /**
   * Writes a game. If its place holds a text that cannot be read, the game takes a new id.
   * @param {Save} save
   */
  put(save) {
    const present = this.#read(save.id);
    if (present && !("format" in present)) save.id = newId();
    this.#unsaved.set(save.id, { text: JSON.stringify(save), wasStored: this.#stored(save.id) !== null });
    if (save.finished) this.removeClock(save.id);
    this.#flush();
  }

  /**
   * Records a game's time, and returns it or the longer time that another tab has recorded.
   * @param {string} id
   * @param {number} seconds
   */
  tick(id, seconds) {
    const longest = Math.max(seconds, this.#clock(id));
    if (this.has(id)) this.#write(CLOCK + id, String(longest));
    return longest;
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(id);
    this.#storage?.removeItem(GAME + id);
    this.removeClock(id);
    this.#flush();
  }

  /** @param {string} id */
  removeClock(id) {
    this.#storage?.removeItem(CLOCK + id);
  }

  /**
   * Whether a `storage` event with this key may have changed a game.
   * @param {string | null} key
   */
  static isGameKey(key) {
    return key === null || key.startsWith(GAME);
  }

  #flush() {
    for (const id of this.#unsaved.keys()) {
      const text = this.#text(id);
      if (text !== null && this.#write(GAME + id, text)) this.#unsaved.delete(id);
    }
    this.#onStatus(this.#unsaved.size === 0);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      this.#storage?.setItem(key, text);
      return this.#storage !== null;
    } catch {
      return false;
    }
  }

  /** @param {string} id */
  #stored(id) {
    return this.#storage?.getItem(GAME + id) ?? null;
  }

  /** @param {string} id */
  #text(id) {
    const stored = this.#stored(id);
    // Another tab has deleted it.
    if (stored === null && this.#unsaved.get(id)?.wasStored) this.#unsaved.delete(id);
    return this.#unsaved.get(id)?.text ?? stored;
  }

  /** @param {string} id */
  #clock(id) {
    const seconds = Number(this.#storage?.getItem(CLOCK + id));
    return Number.isFinite(seconds) ? seconds : 0;
  }

  /**
   * @param {string} id
   * @returns {Save | Unreadable | null}
   */
  #read(id) {
    const text = this.#text(id);
    if (text === null) return null;
    try {
      const save = parseSave(text);
      return { ...save, id, seconds: save.finished ? save.seconds : Math.max(save.seconds, this.#clock(id)) };
    } catch (error) {
      return { id, text, reason: /** @type {Error} */ (error).message };
    }
  }
}
