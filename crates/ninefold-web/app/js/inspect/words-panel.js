// The puzzle's title, author and words.

import { call } from "../engine/client.js";
import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { textField } from "./fields.js";
import { withValue } from "./kinds.js";

/** @import { Puzzle } from "#api" */

/** @type {[string, string, number?][]} */
const WORDS = [
  ["title", "Title"],
  ["author", "Author"],
  ["rules_text", "The rules, in your words", 7],
  ["success_message", "Message on solving", 2],
];

export class WordsPanel {
  #fields;
  #document;

  /**
   * @param {import("./document.js").PuzzleDocument} document
   * @param {AbortSignal} signal
   */
  constructor(document, signal) {
    this.#document = document;
    const set = (/** @type {string} */ key, /** @type {string} */ text, isTyped = true) =>
      document.run((puzzle) => /** @type {Puzzle} */ (withValue(puzzle, `meta.${key}`, text || undefined)), {
        isTyped,
      });
    this.#fields = WORDS.map(([key, label, rows]) => ({
      key,
      ...textField(label, (text) => set(key, text), { rows }),
    }));
    const word = async () => {
      const puzzle = document.demand();
      if (puzzle)
        set(
          "rules_text",
          Object.values((await call({ op: "describe", puzzle }, signal)).rules).join("\n"),
          false,
        );
    };
    const elements = this.#fields.map(({ element }) => element);
    this.element = h("div", { class: "stack words" }, elements, button("Word the rules for me", word));
  }

  update() {
    for (const { key, show } of this.#fields) show(this.#document.puzzle?.meta?.[key]);
  }
}
