// The parameters of one clue, or of the next that will be drawn.

import { fill, h } from "../shell/dom.js";
import { faultInWords } from "./document.js";
import { FIELDS } from "./fields.js";
import { LOOKS, listOf, parametersOf, valueAt, withValue } from "./kinds.js";

/** @import { Kind } from "./gestures.js" */
/** @import { Clue, Parameter } from "./kinds.js" */

export class ClueForm {
  #fault = h("p", { class: "callout faults slot", role: "status" });
  #lifetime = new AbortController();
  /**
   * What the fields say. After a refusal that is ahead of the puzzle, so that two keys which must agree can be changed
   * one after the other.
   * @type {Clue}
   */
  #values = {};
  #fields;

  /**
   * @param {Kind} kind
   * @param {(values: Clue, isTyped: boolean) => unknown} onChange
   * @param {Pick<import("./fields.js").Context, "selection" | "digits" | "functions">} context
   * @param {HTMLElement | null} [first] A field that goes before the kind's own.
   */
  constructor(kind, onChange, context, first) {
    const field = (/** @type {Parameter} */ parameter) => ({
      key: parameter.key,
      ...FIELDS[parameter.type](parameter, {
        ...context,
        signal: this.#lifetime.signal,
        onUnreadable: (words) => fill(this.#fault, words),
        onChange: (value) => {
          this.#values = withValue(this.#values, parameter.key, value);
          this.blame(null);
          onChange(
            this.#values,
            document.activeElement?.matches("[type=text], textarea, .expression") ?? false,
          );
        },
      }),
    });
    // The words of a custom rule are all that a player is told of it.
    const [own, looks] = [parametersOf(kind), listOf(kind) === "rules" ? LOOKS : []].map((list) =>
      list.map(field),
    );
    if (kind.gesture === "stamp") own.splice(1, 0, ...looks.splice(0, 1));
    this.#fields = [...own, ...looks];
    const laidOut = (/** @type {typeof own} */ fields) =>
      h(
        "div",
        { class: "fields slot" },
        fields.map(({ element }) => element),
      );
    const main = laidOut(own);
    if (first) main.prepend(first);
    const more = looks.length > 0 && h("details", {}, h("summary", {}, "Label and colours"), laidOut(looks));
    this.element = h("div", { class: "clue-form" }, main, this.#fault, more);
  }

  /** @param {Clue} values */
  show(values) {
    this.#values = values;
    for (const { key, show } of this.#fields) show(valueAt(values, key));
  }

  /** @param {import("#api").Fault | null} fault */
  blame(fault) {
    fill(
      this.#fault,
      fault && faultInWords({ ...fault, cause: fault.cause.replace(/^\w+ rule: (column \d+: )?/, "") }),
    );
    for (const { key, blame } of this.#fields) blame?.(fault?.path?.endsWith(`.${key}`) ? fault.cause : null);
  }

  destroy() {
    this.#lifetime.abort();
  }
}
