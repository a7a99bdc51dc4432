// The dialog of preferences.

import { choice, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { changeSetting, settings } from "./settings.js";

/** @type {[string, string][]} */
const THEMES = [
  ["auto", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];
/** @type {[string, string][]} */
const SYMBOLS = [
  ["digits", "Digits"],
  ["letters", "Letters"],
  ["colors", "Colours"],
];

const SWITCHES = /** @type {const} */ ([
  ["peers", "Shade the cells that the selected cell sees"],
  ["equal", "Highlight equal digits"],
  ["conflicts", "Show broken rules"],
  ["mistakes", "Check each entry against the solution"],
  ["tidy", "Remove the notes that an entry rules out"],
  ["combinations", "List the combinations of a cage"],
  ["timer", "Show the timer"],
]);

export function openSettings() {
  const switches = SWITCHES.map(([name, label]) =>
    toggle(label, settings[name], (isOn) => changeSetting(name, isOn)),
  );
  openDialog(
    "Settings",
    choice("Theme", THEMES, { value: settings.theme, onChange: (value) => changeSetting("theme", value) }),
    choice("Symbols", SYMBOLS, {
      value: settings.symbols,
      onChange: (value) => changeSetting("symbols", value),
    }),
    h("div", {}, switches),
  );
}
