// Drafts: the inspector's texts, valid or not, each under its own key in the browser's storage.

import { notify, withdraw } from "../shell/notices.js";
import { askToPersist } from "../shell/persistence.js";
import { storage } from "../shell/storage.js";

/**
 * `sound` is the last text that was a puzzle, kept while `text` is not known to be one.
 * @typedef {{ title: string, text: string, updated: number, sound?: string }} Draft
 */

const PREFIX = "ninefold.draft.";
const FORMAT = { format: "ninefold-draft", format_version: 1 };
const NOT_SAVED =
  "The browser's storage is full or forbidden, so this draft is not saved. Copy its text, or export it.";

export const newDraftId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** What storage would not take lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} id */
export const storedDraft = (id) => unsaved.get(id) ?? storage?.getItem(PREFIX + id) ?? null;

/**
 * @param {string} id
 * @returns {Draft | null} `null` if there is none, or none that can be read.
 */
export function loadDraft(id) {
  try {
    return draftIn(JSON.parse(storedDraft(id) ?? ""));
  } catch {
    return null;
  }
}

/**
 * @param {unknown} record
 * @returns {Draft | null}
 */
function draftIn(record) {
  const { format, format_version, title, text, updated, sound } = Object(record);
  const isKnown = format === FORMAT.format && format_version === FORMAT.format_version;
  const isWhole = typeof title === "string" && typeof text === "string" && Number.isFinite(updated);
  return isKnown && isWhole
    ? { title, text, updated, sound: typeof sound === "string" ? sound : undefined }
    : null;
}

/**
 * @param {string} id
 * @param {Omit<Draft, "updated"> & Partial<Draft>} draft
 */
export function saveDraft(id, draft) {
  const record = JSON.stringify({ ...FORMAT, ...draft, updated: draft.updated ?? Date.now() });
  unsaved.set(id, record);
  askToPersist();
  try {
    if (!storage) return notify(NOT_SAVED, "problem");
    storage.setItem(PREFIX + id, record);
    unsaved.delete(id);
    withdraw(NOT_SAVED);
  } catch {
    notify(NOT_SAVED, "problem");
  }
}

/** @param {string} id */
export function deleteDraft(id) {
  unsaved.delete(id);
  storage?.removeItem(PREFIX + id);
}

/** The latest first. */
export function listDrafts() {
  const ids = Object.keys(storage ?? {}).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  const drafts = [...new Set([...ids, ...unsaved.keys()])].map((id) => ({ id, draft: loadDraft(id) }));
  return drafts.sort((a, b) => (b.draft?.updated ?? 0) - (a.draft?.updated ?? 0));
}

/** The drafts as they are stored, for a backup. */
export const exportDrafts = () => listDrafts().flatMap(({ draft }) => (draft ? { ...FORMAT, ...draft } : []));

/**
 * Adds those of a backup's drafts whose text is not here already. None is replaced.
 * @param {unknown[]} records
 */
export function importDrafts(records) {
  const texts = new Set(listDrafts().map(({ draft }) => draft?.text));
  const drafts = records.flatMap((record) => draftIn(record) ?? []);
  const fresh = drafts.filter(({ text }) => !texts.has(text));
  for (const draft of fresh) saveDraft(newDraftId(), draft);
  return { added: fresh.length, refused: records.length - drafts.length };
}
