// The dialog that starts a game: the daily, a new puzzle, or one from elsewhere.

import { EngineError, Latest, call } from "../engine/client.js";
import { backupIn } from "../game/backup.js";
import { rangeOf } from "../game/digits.js";
import { BANDS } from "../game/score.js";
import { streaks } from "../game/statistics.js";
import { dayText, today } from "../game/time.js";
import { restoreGames } from "../games/transfer.js";
import { goScan, isImage } from "../scan/inbox.js";
import { button, choice, fileButton, menu, waiting } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { textOf } from "../shell/files.js";
import { icon } from "../shell/icons.js";
import { messageOf, sentence } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { changeSetting, settings } from "../shell/settings.js";
import { store } from "../shell/storage.js";
import { dailyGame, gameOf, generatedGame, importedGame, readPuzzles } from "./puzzle-sources.js";

/** @import { GeneratorOptions, ReadEntry, VariantRow } from "#api" */
/** @import { Save } from "../game/save.js" */

/** @type {[number, string][]} */
const SIZES = [4, 6, 8, 9, 12, 16, 25].map((size) => [size, `${size}×${size}`]);
/** @type {[string, string][]} */
const LEVELS = BANDS.map(({ level, name }) => [level, name]);

/** The latest dialog. @type {StartDialog | undefined} */
let current;

/** A dialog whose work, one task at a time, ends in a game. */
class StartDialog {
  status = h("div", { class: "slot status" });

  /** @param {string} title */
  constructor(title) {
    this.body = h("div", { class: "stack new-game" });
    this.dialog = openDialog(title, this.body, this.status);
    this.tasks = new Latest(this.dialog.closed);
  }

  /**
   * @param {string} wait What to say meanwhile.
   * @param {(signal: AbortSignal) => Promise<Save | void>} task
   */
  async run(wait, task) {
    const cancel = button("Cancel", () => {
      this.tasks.cancel();
      fill(this.status);
      if (!this.body.hasChildNodes()) this.dialog.close();
    });
    fill(this.status, h("div", { class: "row spread" }, waiting(wait), cancel));
    try {
      const save = await task(this.tasks.next());
      fill(this.status);
      if (save) go(`play/${save.id}`);
    } catch (error) {
      const message = messageOf(error);
      if (message) fill(this.status, h("p", { class: "callout faults", role: "alert" }, message));
    }
  }

  /** @param {GeneratorOptions} options */
  generate(options) {
    // The engine's own advice is about flags and specs.
    const advise = (/** @type {unknown} */ error) => {
      if (!(error instanceof EngineError)) throw error;
      throw new Error(`${sentence(error.fault.cause)} Choose another variant, size or level.`);
    };
    return this.run("Making a puzzle with one solution…", (signal) =>
      generatedGame(options, signal).catch(advise),
    );
  }

  /** @param {string | File} source */
  open(source) {
    if (isImage(source)) return goScan(source);
    return this.run("Reading and checking the puzzle…", async (signal) => {
      const text = typeof source === "string" ? source : await textOf(source.slice(0, 20_000_000));
      if (backupIn(text)) {
        restoreGames(text);
        return go("games");
      }
      const quick = await readPuzzles(source, signal, { search: false });
      const [{ puzzle, ...first }, ...others] = quick.entries;
      if (others.length === 0 && puzzle && !quick.more)
        return importedGame({ puzzle, ...first }, text, signal);
      const isFinal = quick.entries.every(({ provisional }) => !provisional);
      const { entries, more } = isFinal ? quick : await readPuzzles(source, signal);
      const lead = more ? `These are the first ${entries.length} puzzles.` : "There are several puzzles.";
      fill(
        this.body,
        h("p", {}, `${lead} Choose one.`),
        h(
          "ol",
          { class: "entries" },
          entries.map((each) => this.#item(each)),
        ),
      );
      this.body.querySelector("button")?.focus();
    });
  }

  /** @param {ReadEntry} entry */
  #item({ puzzle, progress, name, line, error }) {
    if (!puzzle) return h("li", {}, h("small", {}, sentence(error?.message ?? "")));
    const givens = puzzle.givens.filter(rangeOf(puzzle).isDigit).length;
    const label = `${name ?? puzzle.meta?.title ?? `Line ${line}`} · ${givens} givens`;
    const play = () => this.run("Checking the puzzle…", (signal) => gameOf(puzzle, signal, { progress }));
    return h("li", {}, button(label, play, { kind: "quiet" }));
  }
}

/**
 * Opens a puzzle that was pasted or dropped.
 * @param {string | File} source
 */
export function openPuzzle(source) {
  if (!document.querySelector("dialog")) current = new StartDialog("Open a puzzle");
  if (current && !current.dialog.closed.aborted) current.open(source);
}

/**
 * Makes a puzzle, with a way to cancel, and goes to its game.
 * @param {GeneratorOptions} options
 */
export function startGame(options) {
  current = new StartDialog("New game");
  current.generate(options);
}

/**
 * Runs any task that ends in a game, with a way to cancel, and goes to that game.
 * @param {string} title
 * @param {string} wait What to say meanwhile.
 * @param {(signal: AbortSignal) => Promise<Save>} task
 */
export const startGameFrom = (title, wait, task) => new StartDialog(title).run(wait, task);

export function openNewGame() {
  const dialog = (current = new StartDialog("New game"));
  const form = h("div", { class: "stack" });
  fill(
    dialog.body,
    dailyButton(dialog),
    form,
    button("Scan a photo", goScan, { icon: "camera" }),
    importer(dialog),
  );
  dialog.run("Loading…", async (signal) =>
    showOptions(form, dialog, (await call({ op: "variants" }, signal)).variants),
  );
}

/** @param {StartDialog} dialog */
function dailyButton(dialog) {
  const [{ saves }, date] = [store.list(), today()];
  const [begun, { current: streak }] = [saves.find((save) => save.daily === date), streaks(saves, date)];
  const facts = [
    dayText(date),
    begun && (begun.finished ? "solved" : "in progress"),
    streak && `${streak}-day streak`,
  ];
  const onclick = () => dialog.run("Making today's puzzle…", (signal) => dailyGame(today(), signal));
  const words = h(
    "span",
    {},
    h("strong", {}, "Today's puzzle"),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  );
  return h("button", { type: "button", class: "daily", onclick }, icon("calendar"), words, icon("forward"));
}

/**
 * @param {HTMLElement} form
 * @param {StartDialog} dialog
 * @param {VariantRow[]} variants
 */
function showOptions(form, dialog, variants) {
  /** @type {[string, string][]} */
  const names = variants.map(({ name, title }) => [name, title]);
  const menus = [
    menu("Variant", names, { value: settings.variant, onChange: (name) => changeSetting("variant", name) }),
    menu("Combined with", [["classic", "Nothing"], ...names.slice(1)], {
      value: settings.mix,
      onChange: (name) => changeSetting("mix", name),
    }),
  ];
  const levels = choice("Level", LEVELS, {
    value: settings.level,
    onChange: (level) => changeSetting("level", level),
    look: "chips",
  });
  const onSize = (/** @type {number} */ size) => {
    changeSetting("size", size);
    // Singles solve nearly every 4×4.
    if (size === 4) levels.querySelector("input")?.click();
  };
  const start = () => {
    const { variant, mix, size, level } = settings;
    dialog.generate({ variant: `${variant},${mix}`, size, level });
  };
  const sizes = choice("Size", SIZES, { value: settings.size, onChange: onSize, look: "chips" });
  fill(form, h("div", { class: "menus" }, menus), sizes, levels, button("Start", start, { kind: "primary" }));
}

/** @param {StartDialog} dialog */
function importer(dialog) {
  const placeholder = "A grid, a link, a killer code or JSON";
  const text = h("textarea", { rows: 3, placeholder, "aria-label": "Puzzle to open", spellcheck: "false" });
  const buttons = [
    button("Open", () => dialog.open(text.value)),
    fileButton("Choose a file", (file) => dialog.open(file)),
  ];
  const tip = h("small", {}, "You can also paste or drop a puzzle anywhere on the page.");
  return h(
    "details",
    {},
    h("summary", {}, "Open your own puzzle"),
    h("div", { class: "stack" }, text, h("div", { class: "row" }, buttons), tip),
  );
}
