// A reading that the player checks against the picture, corrects and starts as a game.

import { Latest, call } from "../engine/client.js";
import { hasUnread, unreadOf } from "../game/puzzles.js";
import { startGameFrom } from "../play/new-game.js";
import { gameOf } from "../play/puzzle-sources.js";
import { button, choice, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { announce, report, sentence } from "../shell/notices.js";
import { Overlay, groupsOf } from "./overlay.js";

/** @import { ReadCell, Reading } from "./reader.js" */

/** The node limit for the verdict, set by hand. */
const MOST_NODES = 200_000;
/** @type {Record<string, string>} */
const VERDICTS = {
  unique: "These givens have one solution.",
  multiple: "These givens have several solutions. Is one missing, or marked as yours?",
  none: "These givens have no solution. Is one misread, or one of yours marked as given?",
  timeout: "These givens were too hard to check here.",
  unread: "With markings unread, the puzzle cannot be checked and has no hints.",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Review {
  #reading;
  #overlay;
  #checks;
  #selected;
  /** Whether the next digit is a given. It follows the selected cell. */
  #isGiven = true;
  #ignoresUnread = false;
  #tally = h("p");
  /** It stays one element, since a quick second tap on a new one would be taken for a stray click. */
  #onward = button("Show", () => this.#next());
  #doubts = h("div", { class: "callout row spread" }, this.#tally, this.#onward);
  #verdict = h("p", { class: "scan-verdict", role: "status" });
  #kinds = choice(
    "This digit is",
    [
      ["given", "A given"],
      ["entry", "Mine"],
    ],
    { value: "given", onChange: (kind) => this.#setKind(kind === "given") },
  );
  #sum = h("input", { type: "number", min: 1, max: 45, onchange: () => this.#setSum() });
  #sumField = h("label", { class: "row spread" }, "Sum of this cage", this.#sum);

  /**
   * @param {Reading} reading It is corrected in place.
   * @param {AbortSignal} signal
   */
  constructor(reading, signal) {
    this.#reading = reading;
    this.#checks = new Latest(signal);
    this.#selected = this.#unsure[0] ?? 0;
    this.#overlay = new Overlay(reading, (position) => this.#select(position));
    this.#overlay.element.addEventListener("keydown", (event) => this.#press(event));
    const digits = Array.from({ length: reading.puzzle.digits }, (_, index) =>
      button(String(index + 1), () => this.#enter(index + 1)),
    );
    const panel = h(
      "div",
      { class: "stack" },
      this.#doubts,
      h(
        "div",
        { class: "scan-keys" },
        digits,
        button("Empty", () => this.#enter(0)),
      ),
      this.#kinds,
      this.#sumField,
      reading.otherGrids > 0 &&
        h("p", {}, "Of several grids the largest was read. Crop the picture to choose."),
      this.#unreadNotice(),
      this.#verdict,
      button("Play", () => this.#play(), { icon: "play", kind: "primary" }),
    );
    this.element = h("div", { class: "scan-review" }, this.#overlay.element, panel);
    this.#select(this.#selected);
    this.#judge().catch(report);
  }

  focus() {
    this.#overlay.focus(this.#selected);
  }

  get #unsure() {
    return this.#reading.cells.flatMap(({ isUnsure }, position) => (isUnsure ? [position] : []));
  }

  get #cage() {
    return groupsOf(this.#reading.puzzle, "cage").find(({ positions }) => positions.includes(this.#selected));
  }

  /** The puzzle as corrected. */
  get #puzzle() {
    const { puzzle, cells } = this.#reading;
    const givens = cells.map(({ digit, isGiven }) => (isGiven ? digit : 0));
    return { ...puzzle, givens, meta: this.#ignoresUnread ? undefined : puzzle.meta };
  }

  #unreadNotice() {
    const unread = unreadOf(this.#reading.puzzle);
    const ignore = (/** @type {boolean} */ isOn) => {
      this.#ignoresUnread = isOn;
      this.#judge().catch(report);
    };
    const words = h("p", {}, sentence(`Not read: ${unread.join("; ")}`));
    return (
      unread.length > 0 && h("div", { class: "callout" }, words, toggle("These are no rules", false, ignore))
    );
  }

  /** @param {number} position */
  #select(position) {
    const { digit, isGiven } = this.#reading.cells[position];
    this.#selected = position;
    if (digit) this.#isGiven = isGiven;
    this.#overlay.render(position);
    this.#kinds.querySelectorAll("input")[this.#isGiven ? 0 : 1].checked = true;
    this.#sumField.hidden = !this.#cage;
    this.#sum.value = this.#cage?.rule.sum ?? "";
    const { length } = this.#unsure;
    this.#doubts.hidden = length === 0;
    fill(this.#tally, length === 1 ? "1 cell to check" : `${length} cells to check`);
    fill(this.#onward, this.#unsure.includes(position) ? "It is right" : "Show");
  }

  /** Accepts the selected cell as it is, and goes to the next that is unsure. */
  #next() {
    this.#reading.cells[this.#selected].isUnsure = false;
    const unsure = this.#unsure;
    this.#select(unsure.find((position) => position > this.#selected) ?? unsure[0] ?? this.#selected);
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key }, size] = [event, this.#reading.puzzle.digits];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const places = [Math.floor(this.#selected / size), this.#selected % size];
      const [row, column] = places.map((place, axis) => (place + ARROWS[key][axis] + size) % size);
      this.#overlay.focus(row * size + column);
    } else if (/^\d$/.test(key) && Number(key) <= size) this.#enter(Number(key));
    else if (key === "Backspace" || key === "Delete") this.#enter(0);
    else if (key === " ") this.#setKind(!this.#isGiven);
    else if (key === "Enter") this.#next();
    else return;
    event.preventDefault();
  }

  /** @param {number} digit */
  #enter(digit) {
    this.#correct({ digit, isGiven: this.#isGiven, notes: [], isUnsure: false });
    announce(digit ? `${this.#isGiven ? "Given" : "Your"} ${digit}` : "Empty");
  }

  /** @param {boolean} isGiven */
  #setKind(isGiven) {
    this.#isGiven = isGiven;
    const { digit } = this.#reading.cells[this.#selected];
    if (digit) this.#enter(digit);
    else this.#select(this.#selected);
  }

  #setSum() {
    const cage = this.#cage;
    if (cage && this.#sum.value && this.#sum.reportValidity()) cage.rule.sum = this.#sum.valueAsNumber;
    this.#correct({});
  }

  /** @param {Partial<ReadCell>} change */
  #correct(change) {
    Object.assign(this.#reading.cells[this.#selected], change);
    this.#select(this.#selected);
    this.#judge().catch(report);
  }

  async #judge() {
    const [puzzle, signal] = [this.#puzzle, this.#checks.next()];
    if (hasUnread(puzzle)) return fill(this.#verdict, VERDICTS.unread);
    fill(this.#verdict, "Checking the givens…");
    const reply = await call({ op: "solve", puzzle, max_nodes: MOST_NODES }, signal);
    const grid = this.#reading.cells.map(({ digit }) => digit);
    const isSolved = reply.status === "unique" && String(reply.solution) === String(grid);
    fill(this.#verdict, isSolved ? "This grid is solved. Play starts it afresh." : VERDICTS[reply.status]);
  }

  #play() {
    const { cells } = this.#reading;
    const work = { progress: cells.map(({ digit }) => digit), notes: cells.map(({ notes }) => notes) };
    startGameFrom("Scan a puzzle", "Checking the puzzle…", (signal) => gameOf(this.#puzzle, signal, work));
  }
}
