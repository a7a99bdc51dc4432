// The way out and in for a file of games.

import { exportGames, importGames } from "../game/backup.js";
import { today } from "../game/time.js";
import { button, download } from "../shell/controls.js";
import { notify } from "../shell/notices.js";
import { warnUnlessPersistent } from "../shell/persistence.js";
import { store } from "../shell/storage.js";

export const downloadGames = () => download(`ninefold-games-${today()}.json`, exportGames(store));

/**
 * Offers a backup in `slot`, unless the browser agrees to keep the games.
 * @param {HTMLElement} slot
 */
export const offerBackup = (slot) =>
  warnUnlessPersistent(slot, "your games", button("Back up", downloadGames, { icon: "download" }));

/** @param {string} text */
export function restoreGames(text) {
  const { added, known, refused } = importGames(store, text);
  notify(`Games imported: ${added}.${known ? ` Already here: ${known}.` : ""}`);
  const more = refused.length > 1 ? ` So were ${refused.length - 1} more.` : "";
  if (refused.length > 0) notify(refused[0] + more, "problem");
}
