// Export and import of the backup file of games and drafts.

import { backupIn, exportGames, importGames } from "../game/backup.js";
import { today } from "../game/time.js";
import { exportDrafts, importDrafts } from "../inspect/drafts.js";
import { button, download } from "../shell/controls.js";
import { notify } from "../shell/notices.js";
import { warnUnlessPersistent } from "../shell/persistence.js";
import { store } from "../shell/storage.js";

export const downloadGames = () =>
  download(`ninefold-games-${today()}.json`, exportGames(store, exportDrafts()));

/**
 * Offers a backup in `slot`, unless the browser agrees to keep the games.
 * @param {HTMLElement} slot
 * @param {string} [what] What may be lost.
 */
export const offerBackup = (slot, what = "your games") =>
  warnUnlessPersistent(slot, what, button("Back up", downloadGames, { icon: "download" }));

/** @param {string} text */
export function restoreGames(text) {
  const { added, known, refused } = importGames(store, text);
  const drafts = importDrafts([backupIn(text)?.drafts ?? []].flat());
  const tally = [
    `Games imported: ${added}.`,
    known && `Already here: ${known}.`,
    drafts.added && `Drafts imported, under Inspect: ${drafts.added}.`,
  ];
  notify(tally.filter(Boolean).join(" "));
  if (drafts.refused > 0) notify(`Drafts left out, since they cannot be read: ${drafts.refused}.`, "problem");
  const more = refused.length > 1 ? ` So were ${refused.length - 1} more.` : "";
  if (refused.length > 0) notify(refused[0] + more, "problem");
}
