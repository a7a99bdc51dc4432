// Sharing a puzzle as a link.

import { call } from "../engine/client.js";
import { forPlayers } from "../game/puzzles.js";
import { button, copyFrom } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";

/**
 * Shows a link to this site that carries the whole puzzle.
 * @param {import("#api").Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {HTMLElement} [warning]
 */
export async function sharePuzzle(puzzle, signal, warning) {
  const base_url = new URL(".", location.href).href;
  const { text } = await call({ op: "convert", puzzle: forPlayers(puzzle), to: "link", base_url }, signal);
  const link = h("textarea", { rows: 4, readonly: true, "aria-label": "Link" }, text);
  const outcome = h("small", { role: "status" });
  const copy = () => copyFrom(link, outcome);
  openDialog(
    "Share this puzzle",
    warning,
    h("p", {}, "The link holds the whole puzzle, and none of your progress."),
    link,
    h("div", { class: "row end" }, outcome, button("Copy the link", copy, { icon: "link", kind: "primary" })),
  );
}
