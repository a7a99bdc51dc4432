// Toast notifications, and announcements for screen readers.

import { iconButton } from "./controls.js";
import { h } from "./dom.js";

const BRIEF_MS = 4000;

const tray = h("div", { class: "notices" });
const voice = h("div", { class: "unseen", "aria-live": "polite" });
document.body.append(tray, voice);

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Shows a message once, however often it is given. A problem stays until it is dismissed.
 * @param {string} text
 * @param {"news" | "problem"} [kind]
 */
export function notify(text, kind = "news") {
  if (shown.has(text)) return;
  const attributes = { class: `notice ${kind}`, role: kind === "problem" ? "alert" : "status" };
  const dismiss = iconButton("close", "Dismiss", () => withdraw(text));
  shown.set(text, tray.appendChild(h("div", attributes, h("p", {}, text), dismiss)));
  if (kind === "news") setTimeout(withdraw, BRIEF_MS, text);
}

/** @param {string} text */
export function withdraw(text) {
  shown.get(text)?.remove();
  shown.delete(text);
}

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  voice.textContent = text;
}

/**
 * An error as a sentence, or `null` for work that was cancelled.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * The engine words its errors and conflicts as clauses. One that starts with a cell or a path keeps its case.
 * @param {string} clause
 */
export function sentence(clause) {
  return clause.replace(/^[a-z](?=[a-z-]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}

/**
 * Tells of a failure, until the user leaves the page on which it happened.
 * @param {unknown} error
 */
export function report(error) {
  const message = messageOf(error);
  if (!message || shown.has(message)) return;
  notify(message, "problem");
  addEventListener("hashchange", () => withdraw(message), { once: true });
}
