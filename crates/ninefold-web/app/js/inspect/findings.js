// What the engine finds out about the puzzle: each answer shows as it arrives, and the search can be stopped.

import { positionOf } from "../board/positions.js";
import { Latest, call, retrying } from "../engine/client.js";
import { assumedOf, hasUnread, unreadOf } from "../game/puzzles.js";
import { BANDS } from "../game/score.js";
import { assumedList, unreadList } from "../play/rules.js";
import { button, toggle, waiting } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";

/** @import { AnalyzeReply, Clues, Count, Grade, Grid, Op, Puzzle, Reply, Request, Status } from "#api" */
/** @import { Spot } from "./board-pane.js" */
/** @typedef {{ candidates?: (number[] | null)[], solution?: Grid, spare?: Clues, conflict?: Clues, suspects?: Clues }} Marks */

/**
 * @typedef {object} Answers
 * @property {{ status: Status, solution?: Grid }} [outcome]
 * @property {Count} [count]
 * @property {Grade} [card]
 * @property {AnalyzeReply} [analysis]
 * @property {string[]} [ruleNames]
 */

/** So few clues, such as two givens and the grid, need no narrowing down. */
const SHORT_CONFLICT = 3;
/** Solutions are counted this far after every edit, and further on request. */
const FIRST_COUNT = 1000;

export class Findings {
  #figures = h("dl", { "aria-live": "polite" });
  #details = h("div", { class: "stack slot" });
  #progress = h("div", { class: "row progress" });
  #shown = { candidates: true, spare: false };
  /** @type {Answers} */
  #answers = {};
  /** @type {Puzzle | null} */
  #puzzle = null;
  #searches;
  #listeners;

  /**
   * @param {{ onMarks: (marks: Marks) => unknown, onPoint: (spot: Spot) => unknown }} listeners
   * @param {AbortSignal} signal
   */
  constructor(listeners, signal) {
    this.#listeners = listeners;
    this.#searches = new Latest(signal);
    const option = (/** @type {string} */ label, /** @type {"candidates" | "spare"} */ key) =>
      toggle(label, this.#shown[key], (isOn) => {
        this.#shown[key] = isOn;
        this.#listeners.onMarks(this.#marks);
      });
    const options = [option("True candidates", "candidates"), option("Mark spare clues", "spare")];
    this.element = h(
      "section",
      { class: "card findings", "aria-label": "Findings" },
      this.#figures,
      this.#details,
      h("div", { class: "row switches" }, options, this.#progress),
    );
    this.#render();
  }

  /** Forgets the last puzzle. */
  clear() {
    this.#searches.cancel();
    [this.#puzzle, this.#answers] = [null, {}];
    fill(this.#progress);
    this.#render();
  }

  /** @param {Puzzle} puzzle */
  isAbout(puzzle) {
    const meaning = (/** @type {Puzzle | null} */ each) =>
      JSON.stringify({ ...each, meta: each && [unreadOf(each), assumedOf(each)] });
    return meaning(puzzle) === meaning(this.#puzzle);
  }

  /** @param {Puzzle} puzzle */
  examine(puzzle) {
    if (this.isAbout(puzzle)) return;
    this.clear();
    this.#puzzle = puzzle;
    if (hasUnread(puzzle)) this.#render();
    else this.#search();
  }

  /**
   * Asks for all that is not yet known.
   * @returns {Promise<void>}
   */
  async #search(limit = FIRST_COUNT) {
    const [answers, puzzle, signal] = [this.#answers, this.#puzzle, this.#searches.next()];
    if (!puzzle) return;
    const words = waiting("");
    /** @type {<K extends Op>(doing: string, request: { op: K } & Request<K>) => Promise<Reply<K>>} */
    const ask = (doing, request) => {
      words.textContent = doing;
      this.#render();
      return retrying(() => call(request, signal), signal);
    };
    const resume = (/** @type {string} */ why) =>
      this.#offer(
        h("small", { role: "status" }, why),
        button("Resume", () => this.#search()),
      );
    const stop = () => {
      this.#searches.cancel();
      resume("Stopped.");
    };
    this.#offer(words, button("Stop", stop));
    try {
      answers.outcome ??= await ask("Solving…", { op: "solve", puzzle });
      const status = answers.outcome?.status;
      if (status === "timeout") {
        answers.outcome = undefined;
        return resume("The search ran out of time.");
      }
      if (status === "multiple" && (!answers.count || limit > FIRST_COUNT)) {
        const reply = await ask("Counting…", { op: "count", puzzle, limit });
        if ("count" in reply) answers.count = reply;
      }
      if (status === "unique" && !answers.card) {
        const reply = await ask("Grading…", { op: "grade", puzzle });
        if (reply.status === "unique") answers.card = reply;
      }
      answers.ruleNames ??= (await ask("Analysing…", { op: "draw", puzzle, digits: false })).rule_names;
      answers.analysis ??= await ask("Analysing…", { op: "analyze", puzzle });
      this.#render();
      this.#offer(
        answers.count?.exact === false &&
          button("Count them all", () => this.#search(Number.MAX_SAFE_INTEGER)),
      );
    } catch (error) {
      const message = messageOf(error);
      if (message) resume(message);
    }
  }

  /**
   * One button follows another here, and takes over its focus.
   * @param {...import("../shell/dom.js").Child} parts
   */
  #offer(...parts) {
    const hadFocus = this.#progress.contains(document.activeElement);
    fill(this.#progress, parts);
    if (hadFocus) this.#progress.querySelector("button")?.focus();
  }

  /** @returns {Marks} */
  get #marks() {
    const { analysis, outcome } = this.#answers;
    const showsCandidates = this.#shown.candidates && outcome?.status !== "none";
    return {
      solution: showsCandidates ? outcome?.solution : undefined,
      candidates: showsCandidates && analysis?.complete ? analysis.candidates : undefined,
      spare: this.#shown.spare ? analysis?.redundant : undefined,
      conflict: analysis?.conflict,
    };
  }

  #render() {
    const { outcome, card, analysis } = this.#answers;
    const [spare, band] = [analysis?.redundant, BANDS[card?.band_index ?? -1]];
    const unread = this.#puzzle && hasUnread(this.#puzzle) && unreadNote(this.#puzzle);
    const figure = (/** @type {string} */ name, /** @type {string | undefined} */ value, look = "") =>
      h("div", {}, h("dt", {}, name), h("dd", { class: look }, value ?? "–"));
    fill(
      this.#figures,
      figure("Solutions", unread ? "Unknown" : countText(this.#answers), outcome?.status),
      figure("Grade", band?.name),
      figure("Spare clues", spare && `${size(spare)}${analysis?.complete ? "" : "+"}`),
    );
    const stored = this.#puzzle?.solution;
    const isStale = stored && outcome?.solution && String(stored) !== String(outcome.solution);
    fill(
      this.#details,
      unread,
      this.#puzzle && assumedNote(this.#puzzle),
      card && band && gradeWords(card),
      this.#clueList("Any one of these could go:", spare),
      this.#clueList("These cannot all hold:", analysis?.conflict),
      size(analysis?.conflict) > Math.max(SHORT_CONFLICT, size(analysis?.suspects) + 1) &&
        this.#clueList("If only one is wrong, it is among:", analysis?.suspects),
      analysis?.complete === false && h("p", {}, "Time ran out before the analysis was complete."),
      isStale && h("p", { class: "callout" }, 'The "solution" in the text is not this puzzle\'s solution.'),
    );
    this.#listeners.onMarks(this.#marks);
  }

  /**
   * @param {string} lead
   * @param {Clues | undefined} clues
   */
  #clueList(lead, clues) {
    const [puzzle, { onPoint }] = [this.#puzzle, this.#listeners];
    if (!puzzle || !clues || size(clues) === 0) return null;
    const chip = (/** @type {string} */ name, /** @type {Spot} */ spot) => {
      const [light, dim] = [() => onPoint(spot), () => onPoint({})];
      const listeners = {
        onpointerenter: light,
        onfocus: light,
        onclick: light,
        onmouseleave: dim,
        onblur: dim,
      };
      return h("button", { type: "button", class: "chip", ...listeners }, name);
    };
    const givens = clues.givens.map((cell) => {
      const position = positionOf(puzzle, cell);
      return chip(`${puzzle.givens[position]} in ${cell}`, { position });
    });
    const rules = clues.rules.map((rule) =>
      chip(this.#answers.ruleNames?.[rule].replace(/^the /, "") ?? "", { rule }),
    );
    return h("div", { class: "clues" }, h("span", {}, lead), givens, rules);
  }
}

/** @param {Puzzle} puzzle */
function assumedNote(puzzle) {
  const list = assumedList(puzzle);
  return list && h("div", { class: "callout" }, h("p", {}, "These meanings were assumed:"), list);
}

/** @param {Puzzle} puzzle */
function unreadNote(puzzle) {
  const way =
    'Add the rules that are missing, and delete "unread" from the text, to have the puzzle analysed.';
  return h(
    "div",
    { class: "callout", role: "note" },
    h("p", {}, "These were not read as rules:"),
    unreadList(puzzle),
    h("p", {}, way),
  );
}

/** @param {Clues | undefined} clues */
function size(clues) {
  return clues ? clues.givens.length + clues.rules.length : 0;
}

/** @param {Answers} answers */
function countText({ outcome, count }) {
  if (outcome?.status !== "multiple") return outcome && (outcome.status === "unique" ? "1" : "None");
  const least = Math.max(2, count?.count ?? 0).toLocaleString("en");
  return count?.exact ? least : `${least}+`;
}

/** @param {Grade} card */
function gradeWords({ difficulty, time, contains, band_index }) {
  const links = contains
    .filter(({ band }) => band === band_index)
    .flatMap(({ code, name }) => [", ", h("a", { href: `#/learn/techniques/${code}` }, name)]);
  const facts = `Difficulty ${difficulty.toFixed(1)}, about ${Math.max(1, Math.round(time))} min. `;
  return h("p", {}, facts, links.length > 0 && ["Hardest steps: ", ...links.slice(1), "."]);
}
