// Waiting for a new game, and going to it.

import { button, waiting } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";
import { go } from "../shell/router.js";

/**
 * Closing the dialog cancels the work.
 * @param {string} title
 * @param {string} wait What to say meanwhile.
 * @param {(signal: AbortSignal) => Promise<import("../game/save.js").Save>} makeGame
 */
export async function deal(title, wait, makeGame) {
  const cancel = button("Cancel", () => dialog.close());
  const body = h("div", { class: "row spread" }, waiting(wait), cancel);
  const dialog = openDialog(title, body);
  try {
    go(`play/${(await makeGame(dialog.closed)).id}`);
  } catch (error) {
    const message = messageOf(error);
    if (message) fill(body, h("p", { class: "callout faults", role: "alert" }, message));
  }
}
