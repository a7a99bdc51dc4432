// Importing a file of games, with a word on how it went.

import { importGames } from "../game/backup.js";
import { notify } from "../shell/notices.js";
import { store } from "../shell/storage.js";

/** @param {string} text */
export function restoreGames(text) {
  const { added, known, refused } = importGames(store, text);
  notify(`Games imported: ${added}.${known ? ` Already here: ${known}.` : ""}`);
  const more = refused.length > 1 ? ` So were ${refused.length - 1} more.` : "";
  if (refused.length > 0) notify(refused[0] + more, "problem");
}
