// Where the inspector starts from: an example, an empty grid, a draft, or a puzzle from elsewhere.

import { Board } from "../board/board.js";
import { blankPicture, picture } from "../board/picture.js";
import { EngineError, Unreachable, call } from "../engine/client.js";
import { samples } from "../engine/samples.js";
import { backupIn } from "../game/backup.js";
import { offerBackup, restoreGames } from "../games/transfer.js";
import { firstPuzzle, readPuzzles } from "../play/puzzle-sources.js";
import { download, fileButton, iconButton } from "../shell/controls.js";
import { confirmThen } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { textOf } from "../shell/files.js";
import { notify, report } from "../shell/notices.js";
import { onPasteOrDrop } from "../shell/paste.js";
import { go } from "../shell/router.js";
import { deleteDraft, listDrafts, newDraftId, saveDraft, storedDraft } from "./drafts.js";

export const SIZES = [4, 6, 8, 9, 12, 16];
/** The most of a faulty file that is opened to be mended. */
const MOST_BYTES = 1_000_000;
/** Several times what a browser lets a site store. */
const MOST_BACKUP_BYTES = 20_000_000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showGallery(root, signal) {
  const open = (/** @type {string | File} */ source) => openSource(source, signal).catch(report);
  onPasteOrDrop(open, signal);
  const blank = (/** @type {number} */ size) =>
    h("a", { class: "button", href: `#/inspect/new/${size}` }, `${size}×${size}`);
  const [drafts, tiles] = [h("section", { class: "slot" }), h("ul", { class: "tiles" })];
  showDrafts(drafts, signal);
  const lead = "Draw any rule on the grid, or write your own, and watch what that does to the solutions.";
  const starts = [
    h(
      "section",
      { class: "card" },
      h("h2", {}, "Start from an empty grid"),
      h("div", { class: "row" }, SIZES.map(blank)),
    ),
    h(
      "section",
      { class: "card" },
      h("h2", {}, "Open your own"),
      h(
        "div",
        { class: "row" },
        fileButton("Choose a file", open),
        h("small", {}, "or paste or drop it on this page"),
      ),
    ),
  ];
  fill(
    root,
    h(
      "div",
      { class: "guide" },
      h("header", {}, h("h1", {}, "Inspect and set"), h("p", {}, lead)),
      h("div", { class: "starts" }, starts),
      drafts,
      h("section", {}, h("h2", {}, "Examples"), tiles),
    ),
  );
  const examples = await samples("examples", signal);
  const pending = examples.map(({ name, title, puzzle }) => {
    const [place, variant] = [blankPicture(), h("small")];
    const link = h(
      "a",
      { class: "card", href: `#/inspect/examples/${name}` },
      place,
      h("strong", {}, title),
      variant,
    );
    tiles.append(h("li", {}, link));
    return { puzzle, place, variant };
  });
  for (const { puzzle, place, variant } of pending) {
    const [board, { type }] = await Promise.all([
      Board.of(puzzle, signal),
      call({ op: "describe", puzzle }, signal),
    ]);
    place.replaceWith(picture(board, "The grid"));
    variant.textContent = type;
  }
}

/**
 * Opens a paste or a file. Text that is no puzzle is kept as it is, to be mended.
 * @param {string | File} source
 * @param {AbortSignal} signal
 */
async function openSource(source, signal) {
  const blob = new Blob([source]);
  const text = await textOf(blob.slice(0, MOST_BACKUP_BYTES));
  if (backupIn(text)) {
    restoreGames(text);
    return go("inspect");
  }
  const id = await importPuzzle(source, signal).catch((error) => {
    const isText = blob.size <= MOST_BYTES && text.trim() && !text.includes("\0");
    if (!isText || error instanceof Unreachable || signal.aborted) throw error;
    return keep(text.replace(/\r\n?/g, "\n"));
  });
  go(`inspect/draft/${id}`);
}

/**
 * Keeps a puzzle of any format as a draft.
 * @param {string | File} source
 * @param {AbortSignal} signal
 */
export async function importPuzzle(source, signal) {
  const found = await readPuzzles(source, signal);
  const { text } = await call({ op: "convert", puzzle: firstPuzzle(found).puzzle, to: "json" }, signal);
  if (found.entries.length > 1) notify("There were several puzzles. This is the first that could be read.");
  return keep(text);
}

/**
 * @param {string} text
 * @returns {string} The new draft's id.
 */
function keep(text) {
  const id = newDraftId();
  saveDraft(id, { title: "Untitled", text });
  return id;
}

/**
 * A small picture of a draft, or of its last sound state.
 * @param {import("./drafts.js").Draft} draft
 * @param {AbortSignal} signal
 */
async function thumbnailOf({ text, sound }, signal) {
  for (const puzzle of sound ? [text, sound] : [text]) {
    try {
      const { svg } = await call({ op: "draw", puzzle, captions: "none", fog: false }, signal);
      return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
  }
  return null;
}

/**
 * @param {HTMLElement} section
 * @param {AbortSignal} signal
 */
function showDrafts(section, signal) {
  // One at a time, so that the static site needs only one worker for them.
  let drawn = Promise.resolve();
  const rows = listDrafts().map(({ id, draft }) => {
    const title = draft?.title ?? "A draft that cannot be read";
    const forget = () => {
      deleteDraft(id);
      showDrafts(section, signal);
    };
    const ask = () =>
      confirmThen("Delete this draft?", `“${title}” will be gone for good.`, "Delete", forget);
    const save = () => download(`draft-${id}.json`, draft?.text ?? storedDraft(id) ?? "");
    const when =
      draft && new Date(draft.updated).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const words = [h("strong", {}, title), h("small", {}, when ?? "It has been kept as it is.")];
    const thumbnail = h("div", { class: "thumbnail", "aria-hidden": "true" });
    if (draft) drawn = drawn.then(async () => void fill(thumbnail, await thumbnailOf(draft, signal)));
    return h(
      "li",
      {},
      thumbnail,
      h("a", { href: draft ? `#/inspect/draft/${id}` : undefined }, words),
      iconButton("download", `Download ${title}`, save),
      iconButton("bin", `Delete ${title}`, ask),
    );
  });
  drawn.catch(report);
  const list = h("div", { class: "card drafts" }, h("ul", { class: "games" }, rows));
  const warning = h("div", { class: "slot" });
  if (rows.length > 0) offerBackup(warning, "your drafts");
  fill(section, rows.length > 0 && [h("h2", {}, "Your drafts"), list, warning]);
}
