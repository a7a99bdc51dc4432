// What strokes and keys do to the puzzle, by the tool in hand and the clue that is chosen. Nothing here builds an element.

import { positionOf } from "../board/positions.js";
import { rangeOf } from "../game/digits.js";
import { figureOf } from "../play/typing.js";
import { announce, notify } from "../shell/notices.js";
import { namesIn, sorted } from "./cells.js";
import { cluesIn, cluesOfKind, drawn, isTapped, overlaid, put, replaced, withGivens } from "./commands.js";
import { isSame } from "./edits.js";
import { Figures } from "./figures.js";
import { Misdrawn, TOOLS } from "./gestures.js";
import {
  blankOf,
  cellsOf,
  kindIn,
  listOf,
  parametersOf,
  shapeOf,
  typedOf,
  withShape,
  withValue,
} from "./kinds.js";

/** @import { Puzzle } from "#api" */
/** @import { BoardPane, Spot } from "./board-pane.js" */
/** @import { List, Placed } from "./commands.js" */
/** @import { Options, PuzzleDocument } from "./document.js" */
/** @import { Kind, Stroke } from "./gestures.js" */
/** @import { Clue } from "./kinds.js" */
/** @typedef {"new" | "redraw" | "add" | "remove"} Mode What the next stroke does. */
/** @typedef {{ list: List, index: number }} Address */

/** @type {Record<string, Mode>} */
const MODE_KEYS = { r: "redraw", "+": "add", "=": "add", "-": "remove" };
/** @type {Record<string, string>} */
const TOOL_KEYS = { g: "given", s: "select", e: "erase" };
/** No other bound is known for a product, say. */
const LARGEST_TYPED = 9_999_999;

export class Editor {
  /** Empty until the engine has listed them. @type {Kind[]} */
  kinds = [];
  /** `given`, `select`, `erase`, or the key of a kind. */
  tool = "given";
  /** @type {Mode} */
  mode = "new";
  /** The names that a custom rule gives its cells. */
  names = ["L"];
  /** @type {(Address & { clue: Clue }) | null} */
  #chosen = null;
  /** Whether typing is meant for the chosen clue: the selection has not left it. */
  #isAimed = false;
  /** A clue that needs more groups before it can join the puzzle. @type {Clue | null} */
  #unfinished = null;
  /** By kind, the parameters of its next clue. @type {Map<string, Clue>} */
  #templates = new Map();
  #figures = new Figures();
  #document;
  #pane;
  #onChange;

  /**
   * @param {PuzzleDocument} document
   * @param {BoardPane} pane
   * @param {() => unknown} onChange Of the tool, the mode or the chosen clue, other than through `change`.
   */
  constructor(document, pane, onChange) {
    this.#document = document;
    this.#pane = pane;
    this.#onChange = onChange;
  }

  get chosen() {
    return this.#chosen;
  }

  /** The kind that the tool draws. */
  get drawing() {
    return this.kinds.find(({ key }) => key === this.tool);
  }

  /** The chosen clue's kind, or else the tool's. */
  get kind() {
    return this.#chosen ? kindIn(this.kinds, this.#chosen.list, this.#chosen.clue) : this.drawing;
  }

  /** The kind that the next stroke is for. */
  get stroked() {
    return this.mode === "new" ? this.drawing : this.kind;
  }

  /** The cells of the clue that is chosen or half drawn. */
  get cells() {
    const [{ kind }, clue] = [this, this.#chosen?.clue ?? this.#unfinished];
    return kind && clue && kind.gesture !== "switch" ? cellsOf(kind, clue) : namesIn(clue);
  }

  /**
   * @param {Kind} kind
   * @param {Puzzle} puzzle
   */
  templateOf(kind, puzzle) {
    return this.#templates.get(kind.key) ?? blankOf(kind, puzzle);
  }

  /** @param {Kind[]} kinds Their defaults may differ from the last ones'. */
  learn(kinds) {
    this.kinds = kinds;
    this.#templates.clear();
  }

  /**
   * Finds the chosen clue in a puzzle that has changed: by its content, or else by its place.
   * @param {Puzzle} puzzle
   */
  follow(puzzle) {
    if (!this.#chosen) return;
    const { list, index, clue } = this.#chosen;
    const clues = cluesIn(puzzle, list);
    const found = isSame(clues[index], clue) ? index : clues.findIndex((each) => isSame(each, clue));
    const isThere = found >= 0 || (clues[index] && kindIn(this.kinds, list, clues[index]) === this.kind);
    this.#chosen = isThere
      ? { list, index: found < 0 ? index : found, clue: clues[found < 0 ? index : found] }
      : null;
    if (!isThere) this.mode = "new";
  }

  /** @param {string} tool A rule for the whole grid has no stroke, so taking it up adds it. */
  take(tool) {
    [this.tool, this.#unfinished] = [tool, null];
    const [{ puzzle }, kind] = [this.#document, this.drawing];
    if (!puzzle || kind?.gesture !== "switch") return this.choose(null);
    const [present] = cluesOfKind(puzzle, kind, this.kinds);
    this.choose(present ? { list: "rules", index: cluesIn(puzzle, "rules").indexOf(present) } : null);
    if (!present) this.addWithoutCells();
  }

  /** @param {Address | null} address */
  choose(address) {
    const { puzzle } = this.#document;
    const clue = puzzle && address && cluesIn(puzzle, address.list)[address.index];
    [this.#chosen, this.#isAimed, this.mode] = [address && clue ? { ...address, clue } : null, true, "new"];
    if (clue && this.kind?.gesture === "stamp" && clue.cells) this.names = Object.keys(clue.cells);
    this.#figures.reset();
    this.#onChange();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    if (this.modes.includes(mode)) this.mode = mode;
    this.#onChange();
  }

  /** @returns {Mode[]} Those that the chosen clue has. */
  get modes() {
    const { kind } = this;
    if (!this.#chosen || !kind || kind.gesture === "switch") return [];
    return [
      "new",
      "redraw",
      .../** @type {const} */ (["add", "remove"]).filter((mode) => TOOLS[kind.gesture][mode]),
    ];
  }

  addWithoutCells() {
    const kind = this.drawing;
    if (kind)
      this.#place(kind, (puzzle) => put(puzzle, this.#sort(kind), this.templateOf(kind, puzzle)), true);
  }

  /**
   * Sets the parameters of the chosen clue, and of the next of its kind. Every stamp of one custom rule changes with it.
   * @param {Clue} values
   * @param {Options} options
   */
  change(values, options) {
    const [{ kind }, chosen] = [this, this.#chosen];
    if (!kind) return;
    this.#remember(kind, values);
    if (!chosen) return;
    const bare = (/** @type {Clue} */ clue) => withShape(kind, clue, []);
    this.#document.run((puzzle) => {
      const old = cluesIn(puzzle, chosen.list)[chosen.index];
      const twins =
        kind.gesture === "stamp"
          ? puzzle.rules.filter((rule) => rule !== old && isSame(bare(rule), bare(old)))
          : [];
      for (const twin of twins) puzzle = replaced(puzzle, "rules", twin, { ...values, cells: twin.cells });
      this.#chosen = { ...chosen, clue: values };
      return replaced(puzzle, chosen.list, old, values);
    }, options);
  }

  /** @param {Address | null} [address] */
  remove(address = this.#chosen) {
    if (!address) return;
    const { list, index } = address;
    const isDone = this.#document.run((puzzle) => {
      this.#chosen = null;
      return replaced(puzzle, list, cluesIn(puzzle, list)[index], undefined);
    });
    if (isDone) announce("Removed the clue");
    this.choose(null);
  }

  /** @param {number | null} digit */
  enter(digit, cells = this.#pane.cells) {
    if (cells.length === 0) return notify("Select a cell first.");
    this.#isAimed = false;
    this.#document.run((puzzle) =>
      withGivens(
        puzzle,
        cells.map((name) => positionOf(puzzle, name)),
        digit,
      ),
    );
  }

  /** With a tool whose clues take a number, the cursor chooses the clue that it is in. */
  selectionMoved() {
    const [{ puzzle }, { cells }, kind] = [this.#document, this.#pane, this.drawing];
    this.#figures.reset();
    if (kind?.gesture === "switch") this.#isAimed = false;
    if (!puzzle || this.mode !== "new" || !kind || kind.gesture === "switch") return;
    const holds = (/** @type {Clue} */ clue) => {
      const own = cellsOf(kind, clue);
      return (
        cells.length > 0 && cells.every((cell) => own.includes(cell)) && (!clue.side || own[0] === cells[0])
      );
    };
    const found = typedOf(kind) && cluesOfKind(puzzle, kind, this.kinds).find(holds);
    if (this.#chosen && holds(this.#chosen.clue)) this.#isAimed = true;
    else if (found) this.choose({ list: "rules", index: cluesIn(puzzle, "rules").indexOf(found) });
    else this.#isAimed = false;
  }

  /**
   * @param {Stroke} stroke
   * @param {Spot} [spot] What a pointer came up on. Without it, Enter was pressed.
   */
  stroke(stroke, spot) {
    const kind = this.stroked;
    if (!kind && this.tool === "select") return this.#select(stroke, spot);
    if (!kind) return void (this.tool === "erase" && this.#erase(stroke, spot));
    const isClick = spot && stroke.cells.length < 2;
    const isReshaping = this.mode === "add" || this.mode === "remove";
    const takesClicks =
      isTapped(kind) || isReshaping || kind.gesture === "switch" || kind.gesture === "groups";
    if (stroke.cells.length === 0 && (isReshaping || !TOOLS[kind.gesture].usesMargin)) return;
    if (isClick && !takesClicks) return;
    this.#attempt(() => (this.mode === "new" ? this.#draw(kind, stroke) : this.#reshape(kind, stroke)));
    if (kind.gesture !== "cells" || this.mode !== "new") this.#collapse();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was one of the editor's.
   */
  key(event) {
    const [{ cells }, figure, { key }] = [
      this.#pane,
      event.shiftKey && event.key === "+" ? null : figureOf(event),
      event,
    ];
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (key === "Escape") this.take(this.drawing?.gesture === "switch" ? "select" : this.tool);
    else if (key in TOOL_KEYS) this.take(TOOL_KEYS[key]);
    else if (key in MODE_KEYS && figure === null && this.#chosen) this.setMode(MODE_KEYS[key]);
    else if (cells.length === 0) return false;
    else if (key === "Enter") this.stroke({ cells });
    else if (figure !== null) this.#attempt(() => this.#type(figure));
    else if (key !== "Delete" && key !== "Backspace") return false;
    else if (this.#chosen && this.#isAimed) this.remove();
    else if (this.tool === "given") this.enter(null);
    else this.#erase({ cells });
    return true;
  }

  /** @param {Kind} kind */
  #sort(kind) {
    return { kind, kinds: this.kinds };
  }

  /** @param {() => unknown} action */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Misdrawn)) throw error;
      notify(error.message);
    }
  }

  #collapse() {
    const [chosen, { mode }] = [this.#chosen, this];
    this.#pane.collapseSelection();
    [this.#chosen, this.#isAimed, this.mode] = [chosen, true, mode];
    this.#onChange();
  }

  /**
   * A total that may be left out, as a cage's, belongs to one clue alone.
   * @param {Kind} kind
   * @param {Clue} clue
   */
  #remember(kind, clue) {
    const typed = typedOf(kind);
    const bare = withValue(withShape(kind, clue, []), "id", undefined);
    this.#templates.set(
      kind.key,
      this.#chosen && typed?.optional && !typed.start ? withValue(bare, typed.key, undefined) : bare,
    );
  }

  /**
   * @param {Kind} kind
   * @param {(puzzle: Puzzle) => Placed} command
   * @param {boolean} staysChosen
   */
  #place(kind, command, staysChosen) {
    const list = listOf(kind);
    /** @type {Address | null} */
    let address = null;
    const isDone = this.#document.run((before) => {
      const { puzzle, clue } = command(before);
      address = clue && staysChosen ? { list, index: cluesIn(puzzle, list).indexOf(clue) } : null;
      announce(clue ? `Drew the ${kind.noun} ${cellsOf(kind, clue).join(" ")}` : `Removed the ${kind.noun}`);
      return puzzle;
    });
    if (isDone) this.choose(address);
  }

  /**
   * @param {Kind} kind
   * @param {Stroke} stroke
   */
  #draw(kind, stroke) {
    const [puzzle, tool] = [this.#document.demand(), TOOLS[kind.gesture]];
    if (!puzzle) return;
    if (kind.gesture === "switch") return this.#paintCells(kind, stroke.cells);
    const setting = { puzzle, kind, names: this.names };
    const more = this.#unfinished && tool.add?.(shapeOf(kind, this.#unfinished), stroke.cells, setting);
    const clue = withShape(kind, this.templateOf(kind, puzzle), more ?? tool.draw(stroke, setting));
    const lacks = kind.gesture === "groups" && shapeOf(kind, clue)[0].length < (kind.takes ?? 1);
    this.#unfinished = lacks ? clue : null;
    if (lacks) {
      announce("Now the next group");
      return this.choose(null);
    }
    const old = typedOf(kind) && isTapped(kind) && overlaid(puzzle, this.#sort(kind), clue);
    if (old) return this.choose({ list: "rules", index: cluesIn(puzzle, "rules").indexOf(old) });
    // After a dot, a change of colour is meant for the next.
    const isFinished =
      isTapped(kind) && listOf(kind) === "rules" && parametersOf(kind).every(({ type }) => type === "choice");
    this.#place(kind, (before) => drawn(before, this.#sort(kind), clue, stroke.cells), !isFinished);
  }

  /**
   * A rule for the whole grid may have a set of cells, as fog has. A stroke from outside that set joins it, and one from
   * inside leaves it.
   * @param {Kind} kind
   * @param {string[]} cells
   */
  #paintCells(kind, cells) {
    const [clue, set] = [
      this.#chosen?.clue,
      kind.parameters.find(({ type, optional }) => type === "cells" && !optional),
    ];
    if (!clue || !set) return;
    /** @type {string[]} */
    const old = clue[set.key];
    const fresh = old.includes(cells[0])
      ? old.filter((cell) => !cells.includes(cell))
      : sorted([...old, ...cells]);
    this.change({ ...clue, [set.key]: fresh }, {});
  }

  /**
   * @param {Kind} kind
   * @param {Stroke} stroke
   */
  #reshape(kind, stroke) {
    const [puzzle, old, tool, { mode }] = [
      this.#document.demand(),
      this.#chosen?.clue,
      TOOLS[kind.gesture],
      this,
    ];
    if (!puzzle || !old || mode === "new") return;
    const setting = { puzzle, kind, names: this.names };
    const isRedrawn = mode === "redraw";
    const redrawn = () =>
      tool.redraw ? tool.redraw(shapeOf(kind, old), stroke.cells) : tool.draw(stroke, setting);
    const shape = isRedrawn ? redrawn() : tool[mode]?.(shapeOf(kind, old), stroke.cells, setting);
    this.#place(
      kind,
      (before) => put(before, this.#sort(kind), withShape(kind, old, shape ?? []), old),
      true,
    );
    if (!isRedrawn) this.setMode(mode);
  }

  /** @param {number} figure */
  #type(figure) {
    const [puzzle, { cells }] = [this.#document.demand(), this.#pane];
    if (!puzzle) return;
    const digits = rangeOf(puzzle).all;
    const [highest, drawing] = [digits[digits.length - 1], this.drawing];
    if (!(this.#chosen && this.#isAimed) && drawing && typedOf(drawing)) this.#draw(drawing, { cells });
    const [{ kind }, clue] = [this, this.#isAimed && this.#chosen?.clue];
    const parameter = kind && typedOf(kind);
    if (!clue || !parameter) {
      const number = Number(this.#figures.type(figure, highest));
      return void (
        (digits.includes(number) || number === 0) &&
        this.enter(digits.includes(number) ? number : null)
      );
    }
    const count = cellsOf(kind, clue).length;
    const total =
      kind.look === "outline" ? digits.slice(-count).reduce((sum, each) => sum + each, 0) : count * highest;
    const bounds = {
      digits: highest < 10 ? LARGEST_TYPED : highest,
      digit: highest,
      number: parameter.key === "sum" ? total : LARGEST_TYPED,
    };
    const typed = this.#figures.type(figure, bounds[/** @type {keyof typeof bounds} */ (parameter.type)]);
    const value =
      parameter.type !== "digits" ? Number(typed) : (highest < 10 ? [...typed] : [typed]).map(Number);
    this.change(withValue(clue, parameter.key, value), { isTyped: true });
    this.#onChange();
  }

  /**
   * The clues in a cell: drawings, and then rules from the narrowest.
   * @param {Puzzle} puzzle
   * @param {string | undefined} cell
   * @returns {Address[]}
   */
  #cluesOn(puzzle, cell) {
    if (!cell) return [];
    const standsOn = (/** @type {List} */ list) =>
      cluesIn(puzzle, list).flatMap((clue, index) => {
        const kind = kindIn(this.kinds, list, clue);
        const cells = kind ? cellsOf(kind, clue) : namesIn(clue);
        return cells.includes(cell)
          ? [{ list, index, size: kind?.gesture === "origin" ? Infinity : cells.length }]
          : [];
      });
    return [...standsOn("decorations"), ...standsOn("rules")].sort((a, b) => a.size - b.size || 0);
  }

  /**
   * Chooses the clue that is pointed at. The same again goes on to the next in that cell.
   * @param {Stroke} stroke
   * @param {Spot} [spot]
   */
  #select({ cells, to }, spot) {
    const { puzzle } = this.#document;
    if (!puzzle || cells.length > 1) return;
    const here = this.#cluesOn(puzzle, cells[0] ?? marginCell(to));
    const at = here.findIndex(
      ({ list, index }) => list === this.#chosen?.list && index === this.#chosen.index,
    );
    const isNamed =
      spot?.rule !== undefined &&
      spot.rule !== this.#chosen?.index &&
      namesIn(puzzle.rules[spot.rule]).length > 1;
    const pointed = isNamed &&
      at < 0 &&
      here[0]?.list !== "decorations" && { list: /** @type {List} */ ("rules"), index: spot.rule ?? 0 };
    this.choose(pointed || (here[(at + 1) % here.length] ?? null));
    announce(
      this.#chosen ? `Chose the ${this.kind?.noun ?? "rule"} ${this.cells.join(" ")}` : "No clue here",
    );
  }

  /**
   * A given goes before the clue beneath it. An outside clue goes only when it is itself pointed at, or by the keys
   * that place it, and a grid or a house only once it is chosen.
   * @param {Stroke} stroke
   * @param {Spot} [spot]
   */
  #erase({ cells, to }, spot) {
    const [puzzle, cell] = [this.#document.demand(), cells.at(-1)];
    if (!puzzle) return;
    const isAimedAt = (/** @type {Clue} */ { side, cells: ray }) =>
      side && cells.length > 1 && cells.every((each, at) => each === ray[at]);
    const outside = spot ? -1 : puzzle.rules.findIndex(isAimedAt);
    if (outside >= 0) return this.remove({ list: "rules", index: outside });
    const isLoose = (/** @type {Address} */ { list, index }) => {
      const clue = cluesIn(puzzle, list)[index];
      const kind = kindIn(this.kinds, list, clue);
      return (
        kind?.look !== "borders" &&
        kind?.gesture !== "switch" &&
        kind?.gesture !== "origin" &&
        !(cell && clue.side)
      );
    };
    const pointed =
      spot?.rule === undefined ? [] : [{ list: /** @type {List} */ ("rules"), index: spot.rule }];
    const found = [...pointed, ...this.#cluesOn(puzzle, cell ?? marginCell(to))].find(isLoose);
    const isOnEdge = spot && found && puzzle.rules[found.index]?.type === "edge" && found === pointed[0];
    if (cell && puzzle.givens[positionOf(puzzle, cell)] !== rangeOf(puzzle).blank && !isOnEdge)
      this.enter(null, [cell]);
    else if (found) this.remove(found);
  }
}

/** @param {number[]} [place] Beside the grid, where a drawing may stand. */
const marginCell = (place) => place && `r${Math.round(place[0])}c${Math.round(place[1])}`;
