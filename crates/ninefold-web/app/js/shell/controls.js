// The controls that pages share.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: IconName, kind?: "primary" | "quiet" | "tool" }} [look]
 */
export function button(label, onclick, look = {}) {
  const attributes = { type: "button", class: `button ${look.kind ?? ""}`, onclick: () => onclick() };
  return h("button", attributes, look.icon && icon(look.icon), h("span", {}, label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "button quiet round", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick: () => onclick() }, icon(name));
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 * @param {{ icon?: IconName, accept?: string, capture?: string }} [options]
 */
export function fileButton(label, onFile, { icon = "upload", ...attributes } = {}) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) onFile(file);
  });
  return h(
    "span",
    {},
    input,
    button(label, () => input.click(), { icon }),
  );
}

let groups = 0;

/**
 * Radio buttons, as one bar (`segments`) or as a row that wraps (`chips`).
 * @template {string | number} Value
 * @param {string} legend
 * @param {[Value, string][]} options Each value and its label.
 * @param {{ value: Value, onChange: (value: Value) => unknown, look?: string }} settings
 */
export function choice(legend, options, { value, onChange, look = "segments" }) {
  const name = `choice-${groups++}`;
  const option = (/** @type {[Value, string]} */ [each, label]) => {
    const input = {
      type: "radio",
      name,
      value: each,
      checked: each === value,
      onchange: () => onChange(each),
    };
    return h("label", {}, h("input", input), h("span", {}, label));
  };
  return h(
    "fieldset",
    { class: `choice ${look}` },
    h("legend", {}, legend),
    h("div", {}, options.map(option)),
  );
}

/**
 * A drop-down list, for more options than `choice` has room for.
 * @param {string} label
 * @param {[string, string][]} options Each value and its label.
 * @param {{ value: string, onChange: (value: string) => unknown }} settings
 */
export function menu(label, options, { value, onChange }) {
  const id = `menu-${groups++}`;
  const items = options.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  const select = h("select", { id }, items);
  select.addEventListener("change", () => onChange(select.value));
  return h("div", { class: "menu" }, h("label", { for: id }, label), select);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "toggle" }, h("span", {}, label), input);
}

/** @param {string} text What is being waited for. */
export function waiting(text) {
  const why = h("span", { class: "for-engine" }, " The engine is downloading.");
  return h("p", { class: "waiting", role: "status" }, h("span", {}, text, why));
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Puts a field's text on the clipboard.
 * @param {HTMLTextAreaElement} field
 * @param {HTMLElement} outcome Says how it went.
 */
export async function copyFrom(field, outcome) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    outcome.textContent = "Copied.";
  } catch {
    outcome.textContent = "The browser refused. Copy the selected text yourself.";
  }
}
