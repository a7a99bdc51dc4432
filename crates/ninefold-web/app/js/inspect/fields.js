// A control for each type of parameter.

import { button, menu, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { sorted } from "./cells.js";
import { oneLine } from "./edits.js";
import { capitalised } from "./kinds.js";
import { boxShapes } from "./layout.js";

/** @import { Parameter } from "./kinds.js" */

/**
 * @typedef {object} Context
 * @property {(value: unknown) => unknown} onChange `undefined` leaves the key out.
 * @property {(words: string) => unknown} onUnreadable What is typed is no value of its type.
 * @property {() => string[]} selection
 * @property {number} digits
 * @property {string[]} functions
 * @property {AbortSignal} signal Aborted when the control goes.
 */

/** @typedef {{ element: HTMLElement, show: (value: any) => unknown, blame?: (cause: string | null) => unknown }} Field */

/** Where a key does not say it well enough. @type {Record<string, string>} */
const LABELS = {
  sum: "Total",
  color: "Colour",
  holds: "Rule",
  draw: "Drawn as",
  op: "Operation",
  params: "Its numbers",
  lit: "Lit at the start",
  no_2x2: "No 2×2 block in a region",
  self: "Counts itself",
  total: "All directions together",
  each: "Times each",
  "style.color": "Colour of its lines",
  "style.fill": "Fill",
  "style.width": "Width",
};

/** @type {Record<string, string>} */
const COLOURS = {
  "#e5383b": "Red",
  "#f58220": "Orange",
  "#f7d633": "Yellow",
  "#2fa84f": "Green",
  "#14b8c4": "Teal",
  "#5b8cff": "Blue",
  "#ac74f2": "Purple",
  "#f06cb5": "Pink",
  "#cfcfcf": "Grey",
  "#000000": "Black",
  "#ffffff": "White",
};

/** @param {Parameter} parameter */
export const labelOf = ({ key }) => LABELS[key] ?? capitalised(key);

/**
 * A box for text, under its label. What is being typed in it is never overwritten.
 * @param {string} label
 * @param {(text: string) => unknown} onType
 * @param {import("../shell/dom.js").Attributes} [attributes] With `rows`, it has several lines.
 */
export function textField(label, onType, attributes = {}) {
  const input = attributes.rows
    ? h("textarea", attributes)
    : h("input", { type: "text", autocomplete: "off", ...attributes });
  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
    onType(input.value);
  });
  input.addEventListener("blur", () => (isTyping = false));
  // An undo must show.
  input.addEventListener(
    "keydown",
    (event) =>
      (isTyping &&= !(
        /** @type {KeyboardEvent} */ (event).ctrlKey || /** @type {KeyboardEvent} */ (event).metaKey
      )),
  );
  const show = (/** @type {unknown} */ value) => isTyping || (input.value = String(value ?? ""));
  return { element: h("label", { class: "field" }, h("span", {}, label), input), input, show };
}

/**
 * @param {Parameter} parameter
 * @param {Context} context
 * @param {{ read: (text: string) => unknown, write?: (value: any) => string, expected: string }} notation `read` gives `undefined`, or throws, for what it cannot read.
 * @param {import("../shell/dom.js").Attributes} [attributes]
 */
function typed(parameter, { onChange, onUnreadable }, { read, write = String, expected }, attributes) {
  const parsed = (/** @type {string} */ text) => {
    try {
      return read(text);
    } catch {
      return undefined;
    }
  };
  const onType = (/** @type {string} */ text) => {
    const value = text.trim() ? parsed(text) : undefined;
    if (value !== undefined || (parameter.optional && !text.trim())) onChange(value);
    else onUnreadable(`${labelOf(parameter)} needs ${expected}.`);
  };
  const field = textField(labelOf(parameter), onType, { spellcheck: "false", ...attributes });
  return {
    ...field,
    show: (/** @type {unknown} */ value) => field.show(value === undefined ? "" : write(value)),
  };
}

/**
 * @param {Parameter} parameter
 * @param {Context} context
 * @param {[unknown, string][]} options Each value and its label.
 * @returns {Field}
 */
function chosen(parameter, { onChange }, options) {
  const all = [...(parameter.optional ? [[undefined, "–"]] : []), ...options];
  const items = all.map(
    ([value, label]) => /** @type {[string, string]} */ ([JSON.stringify(value) ?? "", label]),
  );
  const element = menu(labelOf(parameter), items, {
    value: "",
    onChange: (json) => onChange(json ? JSON.parse(json) : undefined),
  });
  const select = /** @type {HTMLSelectElement} */ (element.querySelector("select"));
  const show = (/** @type {unknown} */ value) => {
    const json = JSON.stringify(value) ?? "";
    if (![...select.options].some((each) => each.value === json))
      select.append(h("option", { value: json }, json));
    select.value = json;
  };
  return { element, show };
}

/**
 * @param {string} text
 * @param {number} digits With few enough, `123` is three of them.
 */
function digitList(text, digits) {
  if (/[^\d\s,]/.test(text)) throw new SyntaxError();
  return text.match(digits < 10 && !/[\s,]/.test(text) ? /\d/g : /\d+/g)?.map(Number);
}

/** @type {(parameter: Parameter, context: Context) => Field} */
const whole = (parameter, context) => {
  const read = (/** @type {string} */ text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : undefined);
  const field = typed(parameter, context, { read, expected: "a whole number" }, { inputmode: "numeric" });
  field.input.addEventListener("focus", () => field.input.select());
  return field;
};

/**
 * @param {HTMLElement} field
 * @param {...HTMLElement} buttons
 */
const withButtons = (field, ...buttons) =>
  h("div", { class: "wide" }, field, h("div", { class: "row" }, buttons));

/** @type {Record<Parameter["type"], (parameter: Parameter, context: Context) => Field>} */
export const FIELDS = {
  number: whole,
  digit: whole,
  measure: (parameter, context) =>
    typed(
      parameter,
      context,
      { read: (text) => Number(text) || undefined, expected: "a share of a cell, such as 0.1" },
      { inputmode: "decimal" },
    ),
  digits: (parameter, context) =>
    typed(parameter, context, {
      read: (text) => digitList(text, context.digits),
      write: (list) => list.join(" "),
      expected: "some digits",
    }),
  groups: (parameter, context) =>
    typed(parameter, context, {
      read: (text) => text.split("/").map((group) => digitList(group.trim(), context.digits) ?? []),
      write: (groups) => groups.map((/** @type {number[]} */ group) => group.join(" ")).join(" / "),
      expected: "lists of digits, with a / between them",
    }),
  text: (parameter, context) => typed(parameter, context, { read: (text) => text, expected: "some text" }),
  choice: (parameter, context) =>
    chosen(
      parameter,
      context,
      (parameter.choices ?? []).map((name) => [name, capitalised(name)]),
    ),
  colour: (parameter, context) => chosen(parameter, context, Object.entries(COLOURS)),
  shape: (parameter, context) =>
    chosen(
      parameter,
      context,
      boxShapes(context.digits).map((shape) => [shape, shape.join("×")]),
    ),
  flag(parameter, { onChange }) {
    const usual = parameter.default === true;
    const element = toggle(labelOf(parameter), usual, (isOn) => onChange(isOn === usual ? undefined : isOn));
    const input = /** @type {HTMLInputElement} */ (element.control);
    return { element, show: (value) => (input.checked = value ?? usual) };
  },
  choices(parameter, { onChange }) {
    const names = parameter.choices ?? [];
    const onchange = () => onChange(names.filter((_, at) => boxes[at].checked));
    /** @type {HTMLInputElement[]} */
    const boxes = names.map(() => h("input", { type: "checkbox", onchange }));
    const labels = names.map((name, at) => h("label", {}, boxes[at], h("span", {}, capitalised(name))));
    const element = h(
      "fieldset",
      { class: "choice chips wide" },
      h("legend", {}, labelOf(parameter)),
      h("div", {}, labels),
    );
    return {
      element,
      show: (value = names) => boxes.forEach((box, at) => (box.checked = value.includes(names[at]))),
    };
  },
  cells(parameter, { onChange, selection }) {
    /** @type {string[]} */
    let cells = [];
    const list = h("small");
    const add = button("Add selected", () => onChange(sorted([...cells, ...selection()])));
    const remove = button("Remove selected", () =>
      onChange(cells.filter((cell) => !selection().includes(cell))),
    );
    const element = h(
      "fieldset",
      { class: "choice wide" },
      h("legend", {}, labelOf(parameter)),
      list,
      h("div", { class: "row" }, add, remove),
    );
    return { element, show: (value = []) => fill(list, (cells = value).join(" ") || "No cells") };
  },
  json(parameter, context) {
    const notation = { read: JSON.parse, write: oneLine, expected: "JSON, such as [1, 2]" };
    const { element, input, show } = typed(parameter, context, notation, { rows: 1 });
    const insert = () => {
      input.setRangeText(
        oneLine(context.selection()),
        input.selectionStart ?? 0,
        input.selectionEnd ?? 0,
        "end",
      );
      input.focus();
      input.dispatchEvent(new Event("input"));
    };
    return {
      element: withButtons(element, button("Insert selected cells", insert, { kind: "quiet" })),
      show,
    };
  },
  expression(parameter, { onChange, functions, signal }) {
    const [host, label] = [h("div", { class: "expression" }), labelOf(parameter)];
    let text = "";
    /** @type {import("./code-editor.js").CodeEditor | undefined} */
    let editor;
    const loaded = import("./code-editor.js").then(({ CodeEditor, expressions }) => {
      const onType = (/** @type {string} */ fresh) => queueMicrotask(() => onChange((text = fresh)));
      if (!signal.aborted)
        editor = new CodeEditor(host, { label, text, language: expressions(functions), onType });
    }, report);
    signal.addEventListener("abort", () => editor?.destroy());
    return {
      element: h("div", { class: "field wide" }, h("span", { "aria-hidden": "true" }, label), host),
      show: (value = "") => void ((text = value), editor?.show(value)),
      blame: (cause) =>
        loaded.then(() =>
          editor?.mark(cause === null ? [] : [{ ...spanOfColumn(text, cause), look: "fault" }]),
        ),
    };
  },
};

/**
 * The word of an expression that the engine's complaint is about: the last, if more should follow, and otherwise all.
 * @param {string} text
 * @param {string} cause
 */
export function spanOfColumn(text, cause) {
  const column = Number(cause.match(/column (\d+)/)?.[1]);
  if (!column) return { start: 0, end: text.length };
  const start = Math.min([...text].slice(0, column - 1).join("").length, text.trimEnd().length - 1);
  return { start, end: start + (text.slice(start).match(/^(\w+|[^])/u)?.[0].length ?? 0) };
}
