// Where the inspector starts from: an example, an empty grid, a draft, or a puzzle from elsewhere.

import { Board } from "../board/board.js";
import { blankPicture, picture } from "../board/picture.js";
import { call } from "../engine/client.js";
import { samples } from "../engine/samples.js";
import { firstPuzzle, readPuzzles } from "../play/puzzle-sources.js";
import { download, fileButton, iconButton } from "../shell/controls.js";
import { confirmThen } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { textOf } from "../shell/files.js";
import { notify, report } from "../shell/notices.js";
import { onPasteOrDrop } from "../shell/paste.js";
import { warnUnlessPersistent } from "../shell/persistence.js";
import { go } from "../shell/router.js";
import { deleteDraft, listDrafts, newDraftId, saveDraft, storedDraft } from "./drafts.js";

export const SIZES = [4, 6, 8, 9, 12, 16];
/** The most of a faulty file that is opened to be mended. */
const MOST_BYTES = 1_000_000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showGallery(root, signal) {
  const open = (/** @type {string | File} */ source) =>
    importDraft(source, signal).then((id) => go(`inspect/draft/${id}`), report);
  onPasteOrDrop(open, signal);
  const blank = (/** @type {number} */ size) =>
    h("a", { class: "button", href: `#/inspect/new/${size}` }, `${size}×${size}`);
  const [drafts, tiles] = [h("section", { class: "slot" }), h("ul", { class: "tiles" })];
  showDrafts(drafts);
  const lead = "See a puzzle beside its JSON, change either one, and watch what that does to the solutions.";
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
 * Keeps a puzzle of any format as a draft. JSON that the engine refuses is kept as it is, to be mended.
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The draft's id.
 */
export async function importDraft(source, signal) {
  const id = newDraftId();
  try {
    const found = await readPuzzles(source, signal);
    const { text } = await call({ op: "convert", puzzle: firstPuzzle(found).puzzle, to: "json" }, signal);
    if (found.entries.length > 1) notify("There were several puzzles. This is the first that could be read.");
    saveDraft(id, "Untitled", text);
  } catch (error) {
    const blob = new Blob([source]);
    const text = blob.size <= MOST_BYTES && !signal.aborted ? await textOf(blob) : "";
    if (!text.trimStart().startsWith("{")) throw error;
    saveDraft(id, "Untitled", text.replace(/\r\n?/g, "\n"));
  }
  return id;
}

/** @param {HTMLElement} section */
function showDrafts(section) {
  const rows = listDrafts().map(({ id, draft }) => {
    const title = draft?.title ?? "A draft that cannot be read";
    const forget = () => {
      deleteDraft(id);
      showDrafts(section);
    };
    const ask = () =>
      confirmThen("Delete this draft?", `“${title}” will be gone for good.`, "Delete", forget);
    const save = () => download(`draft-${id}.json`, draft?.text ?? storedDraft(id) ?? "");
    const when =
      draft && new Date(draft.updated).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const words = [h("strong", {}, title), h("small", {}, when ?? "It has been kept as it is.")];
    return h(
      "li",
      {},
      h("a", { href: draft ? `#/inspect/draft/${id}` : undefined }, words),
      iconButton("download", `Download ${title}`, save),
      iconButton("bin", `Delete ${title}`, ask),
    );
  });
  const list = h("div", { class: "card drafts" }, h("ul", { class: "games" }, rows));
  const warning = h("div", { class: "slot" });
  if (rows.length > 0) warnUnlessPersistent(warning, "your drafts, so download those that matter");
  fill(section, rows.length > 0 && [h("h2", {}, "Your drafts"), list, warning]);
}
