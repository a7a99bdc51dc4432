// The page's saved games and settings.

import { Store } from "../game/store.js";
import { notify, withdraw } from "./notices.js";

function openStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** `null` where the browser forbids storage, as it may in a frame on another site. */
export const storage = openStorage();

const NOT_SAVED = storage
  ? "The browser's storage is full, so your latest moves are not saved. Under Games, export your games and delete some."
  : "This browser allows the page no storage, so the game will be lost when the page closes.";

const UNREADABLE = "A saved game cannot be read. It has been kept as it is: see Games.";

let wasAllSaved = true;

export const store = new Store(storage, (isAllSaved) => {
  if (isAllSaved) withdraw(NOT_SAVED);
  else if (wasAllSaved) notify(NOT_SAVED, "problem");
  wasAllSaved = isAllSaved;
});

/**
 * Calls back when another tab has changed some game.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function onGamesChange(listener, signal) {
  addEventListener("storage", ({ key }) => Store.isGameKey(key) && listener(), { signal });
}

/** Tells the player of saves that cannot be read, or stops once there are none. */
export function reportUnreadable() {
  if (store.list().unreadable.length > 0) notify(UNREADABLE, "problem");
  else withdraw(UNREADABLE);
}
