// The Inspect page: `#/inspect` is the gallery, and `#/inspect/KIND/NAME` the inspector.

import { call } from "../engine/client.js";
import { samples } from "../engine/samples.js";
import { waiting } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { showFailure, showRoute } from "../shell/router.js";
import { loadDraft } from "./drafts.js";
import { SIZES, importPuzzle, showGallery } from "./gallery.js";
import { Inspector } from "./inspector.js";
import { blankPuzzle } from "./layout.js";

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ root, path: [kind, name], signal }) {
  const hasLink = new URLSearchParams(location.search).has("pm");
  if (!kind && !hasLink) return showGallery(root, signal);
  fill(root, waiting("Opening the puzzle…"));
  try {
    if (!kind) {
      const link = location.origin + location.pathname + location.search;
      showRoute("inspect/link");
      [kind, name] = ["draft", await importPuzzle(link, signal)];
      showRoute(`inspect/draft/${name}`);
    }
    const start = kind === "draft" ? draftNamed(name) : await textAt(kind, name, signal);
    fill(root, new Inspector(start, signal).element);
  } catch (error) {
    showFailure(root, error, h("a", { class: "button primary", href: "#/inspect" }, "Go to the gallery"));
  }
}

/** @param {string} draftId */
function draftNamed(draftId) {
  const draft = loadDraft(draftId);
  if (draft) return { ...draft, draftId };
  throw new Error("This browser has no such draft that it can read. To send a puzzle to someone, use Share.");
}

/**
 * @param {string} kind
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<{ text: string }>}
 */
async function textAt(kind, name, signal) {
  const written = (/** @type {import("#api").Puzzle} */ puzzle) =>
    call({ op: "convert", puzzle, to: "json" }, signal);
  if (kind === "new" && SIZES.includes(Number(name))) return written(blankPuzzle(Number(name)));
  const found = kind === "examples" || kind === "variants" ? await samples(kind, signal) : [];
  const sample = found.find((each) => each.name === name);
  if (!sample) throw new Error("There is no puzzle at this address.");
  return written({ meta: { title: sample.title }, ...sample.puzzle, solution: undefined });
}
