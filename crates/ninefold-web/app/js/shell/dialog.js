// Modal dialogs.

import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a dialog. `closed` is aborted when it goes, which can cancel its work.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const lifetime = new AbortController();
  const close = () => {
    dialog.close();
    dialog.remove();
    lifetime.abort();
  };
  const header = h("header", {}, h("h2", {}, title), iconButton("close", "Close", close));
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: close },
    h("div", { class: "dialog-body" }, header, ...content),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  addEventListener("hashchange", close, { signal: lifetime.signal });
  document.body.append(dialog);
  dialog.showModal();
  return { close, closed: lifetime.signal };
}

/**
 * Asks before doing something.
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb The label of the button that goes ahead.
 * @param {() => unknown} action
 */
export function confirmThen(title, consequence, verb, action) {
  const agree = () => {
    close();
    action();
  };
  const buttons = [button("Cancel", () => close()), button(verb, agree, { kind: "primary" })];
  const { close } = openDialog(title, h("p", {}, consequence), h("div", { class: "row end" }, buttons));
}
