// The player's keyboard.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { settings } from "../shell/settings.js";
import { figureOf, letterOf } from "./typing.js";

/** @import { Player } from "./player.js" */

const HELP = [
  ["Arrows, Home, End", "Move. With Shift, select more cells"],
  ["1 to 9", "Enter a digit. Type 1 then 2 for 12. Letters work when they are the symbols"],
  ["Shift + digit", "Corner note"],
  ["Ctrl or Alt + digit", "Centre note"],
  ["Shift + Alt + digit", "Colour"],
  ["Space", "Switch between digits, notes, colours and the pen"],
  ["1, 2, 3 with the pen", "Shade, Border or Line"],
  ["Enter with the pen", "Shade the selected cells, outline them, or join them in order"],
  [
    "Shift + arrow with the pen",
    "Draw a border on that side, or a line that way. Home, End, Page Up and Page Down slant",
  ],
  ["Delete, Backspace", "Erase digits, then notes, then colours, then the pen's marks"],
  ["Ctrl + Z, Ctrl + Y", "Undo and redo"],
  ["Ctrl + A, Escape", "Select every cell, or none"],
  ["?", "Hint. Again for more"],
];

export function openKeyHelp() {
  const rows = HELP.flatMap(([keys, effect]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, effect)]);
  openDialog("Keyboard", h("dl", { class: "key-help" }, rows));
}

/**
 * Listens to the whole page, so that typing still works after a click on a button.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function listenToKeys(player, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isElsewhere =
      event.defaultPrevented || target.closest("dialog, textarea, select, [type=range], [type=number]");
    if (!isElsewhere && player.session.isPlayable && handleKey(player, event, target)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @param {Element} target
 * @returns {boolean} Whether the key meant something.
 */
function handleKey(player, event, target) {
  const { key, shiftKey, altKey } = event;
  const [figure, letter] = [figureOf(event), settings.symbols === "letters" ? letterOf(event) : 0];
  const isCommand = event.ctrlKey || event.metaKey;
  // Some layouts need Shift to type a figure at all.
  const isShifted = shiftKey && !(event.code.startsWith("Digit") && /^\d$/.test(key));
  const mode = altKey || isCommand ? (isShifted ? "colours" : "centre") : isShifted ? "corner" : player.mode;
  if (key === "?") player.askForHint();
  else if (isCommand && key.toLowerCase() === "z")
    player.act((game) => (shiftKey ? game.redo() : game.undo()));
  else if (isCommand && key.toLowerCase() === "y") player.act((game) => game.redo());
  else if (figure !== null && !event.metaKey && !(isCommand && figure === 0)) player.typeFigure(figure, mode);
  else if (!isCommand && letter)
    player.press(mode === "colours" ? letter : player.session.game.range.digit(letter), mode);
  else if (key === "Delete" || key === "Backspace") player.erase();
  else if (key === " " && !target.closest("button, a, summary, input")) player.nextMode();
  else if (!target.closest("button, a, summary, input") && player.pen.handleKey(event)) return true;
  else return !target.closest("input") && player.selection.handleKey(event);
  return true;
}
