// The controls under the player's thumb: the mode, the digits and the tools.

import { COLOURS, colourName, symbol, symbolName } from "../board/symbols.js";
import { upTo } from "../game/digits.js";
import { button, choice } from "../shell/controls.js";
import { fill, h, styled } from "../shell/dom.js";
import { settings } from "../shell/settings.js";
import { TOOLS } from "./pen.js";

/** @import { Player } from "./player.js" */
/** @typedef {"digit" | "corner" | "centre" | "colours" | "pen"} Mode */

/** @type {[Mode, string][]} */
export const MODES = [
  ["digit", "Digit"],
  ["corner", "Corner"],
  ["centre", "Centre"],
  ["colours", "Colour"],
  ["pen", "Pen"],
];

export class Keypad {
  #player;
  #keys = h("div", { class: "keys", role: "group", "aria-label": "Keypad" });
  #layout = "";
  #modes;
  #tools;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#modes = choice("What a key enters", MODES, {
      value: player.mode,
      onChange: (mode) => player.setMode(mode),
    });
    const flipNotes = () => player.act(({ save }) => (save.auto_notes = !save.auto_notes));
    this.#tools = {
      undo: button("Undo", () => player.act((game) => game.undo()), { icon: "undo", kind: "tool" }),
      redo: button("Redo", () => player.act((game) => game.redo()), { icon: "redo", kind: "tool" }),
      erase: button("Erase", () => player.erase(), { icon: "erase", kind: "tool" }),
      notes: button("Auto notes", flipNotes, { icon: "notes", kind: "tool" }),
      hint: button("Hint", () => player.askForHint(), { icon: "hint", kind: "tool" }),
    };
    const tools = h("div", { class: "tools" }, Object.values(this.#tools));
    this.element = h(
      "section",
      { class: "keypad", "aria-label": "Controls" },
      this.#modes,
      this.#keys,
      tools,
    );
    // A click leaves the focus on the grid, where the arrows and Space work.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  update() {
    const { mode, session } = this.#player;
    const { game, save } = session;
    for (const radio of this.#modes.querySelectorAll("input")) radio.checked = radio.value === mode;
    this.#tools.undo.ariaDisabled = String(!game.canUndo);
    this.#tools.redo.ariaDisabled = String(!game.canRedo);
    this.#tools.notes.ariaPressed = String(save.auto_notes);
    this.#tools.notes.disabled = !session.knowsRules;
    this.#tools.hint.disabled = save.status !== "unique";
    this.#layOut(mode);
    const { grid } = game;
    const share = grid.filter((entry) => entry !== null).length / save.puzzle.digits;
    [...this.#keys.children].forEach((key, index) => {
      if (mode === "pen") return void (key.ariaPressed = String(TOOLS[index][0] === this.#player.pen.tool));
      const isUsedUp = grid.filter((entry) => entry === game.range.all[index]).length === share;
      key.classList.toggle("used-up", mode !== "colours" && isUsedUp);
    });
  }

  /** @param {Mode} mode */
  #layOut(mode) {
    const { symbols } = settings;
    if (this.#layout === mode + symbols) return;
    this.#layout = mode + symbols;
    this.#keys.dataset.mode = mode;
    const { all, lowest } = this.#player.session.game.range;
    const key = (/** @type {number} */ digit) => {
      const [label, face] =
        mode === "colours"
          ? [colourName(digit), h("i", { class: `swatch hue-${digit}` })]
          : [symbolName(digit, symbols, lowest), symbol(digit, symbols, lowest)];
      // Sums and hints speak of digits, so other symbols say which digit they are.
      const value = label !== String(digit) && h("small", {}, String(digit));
      const onclick = () => this.#player.press(digit, mode);
      return h("button", { type: "button", class: "key", "aria-label": label, onclick }, face, value);
    };
    const tools = TOOLS.map(([tool, label], at) => {
      const attributes = { type: "button", class: "key", onclick: () => this.#player.press(at + 1, "pen") };
      return h("button", attributes, h("i", { class: `tool ${tool}` }), label);
    });
    const keys = mode === "pen" ? tools : (mode === "colours" ? upTo(COLOURS) : all).map(key);
    const count = keys.length;
    const across = {
      "across-wide": mode === "pen" ? count : Math.ceil(Math.sqrt(count)),
      "across-narrow": Math.ceil(count / Math.ceil(count / 9)),
    };
    fill(styled(this.#keys, across), keys);
  }
}
