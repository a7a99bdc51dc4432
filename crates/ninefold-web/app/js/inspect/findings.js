// What the engine finds out about the puzzle: each answer shows as it arrives, and the search can be stopped.

import { positionOf } from "../board/positions.js";
import { Latest, call, retrying } from "../engine/client.js";
import { rangeOf } from "../game/digits.js";
import { assumedOf, hasUnread, unreadOf } from "../game/puzzles.js";
import { BANDS } from "../game/score.js";
import { assumedList, unreadList } from "../play/rules.js";
import { button, choice, menu, toggle, waiting } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";

/** @import { AnalyzeReply, Attempt, Clues, Count, Given, Grade, Grid, Op, Puzzle, Reply, Request, Status } from "#api" */
/** @import { Spot } from "./board-pane.js" */

/**
 * What the findings show on the grid.
 * @typedef {object} Marks
 * @property {Grid} [grid]
 * @property {(number[] | null)[]} [candidates]
 * @property {string[]} [focus] The cells of the step at which a person would stall.
 * @property {Given[]} [offered]
 * @property {Clues} [spare]
 * @property {Clues} [conflict]
 * @property {Clues} [suspects]
 */

/**
 * @typedef {object} Answers
 * @property {{ status: Status, solution?: Grid }} [outcome]
 * @property {Count} [count]
 * @property {Grade} [card]
 * @property {AnalyzeReply} [analysis]
 * @property {Attempt} [attempt]
 * @property {Given[][]} [offers]
 * @property {string[]} [ruleNames]
 */

/** So few clues, such as two givens and the grid, need no narrowing down. */
const SHORT_CONFLICT = 3;
/** Solutions are counted this far after every edit, and further on request. */
const FIRST_COUNT = 1000;
/** In a run of quick changes only the last is examined. */
const PAUSE_MS = 200;
/** A longer offer is given by its size. */
const MOST_NAMED = 3;

/** @type {["nothing" | "candidates" | "logic", string][]} */
const VIEWS = [
  ["nothing", "Givens"],
  ["candidates", "True candidates"],
  ["logic", "By logic"],
];

export class Findings {
  #figures = h("dl", { "aria-live": "polite" });
  #details = h("div", { class: "stack slot" });
  #progress = h("div", { class: "row progress" });
  #advice = h("div", { class: "stack slot" });
  /** @type {{ view: (typeof VIEWS)[number][0], spare: boolean, offered?: Given[] }} */
  #shown = { view: "candidates", spare: false };
  #level = "Hard";
  /** The seed of the next suggestions. */
  #asked = 0;
  /** @type {Answers} */
  #answers = {};
  /** @type {Puzzle | null} */
  #puzzle = null;
  #searches;
  #listeners;

  /**
   * @param {{ onMarks: (marks: Marks) => unknown, onPoint: (spot: Spot) => unknown, onGivens: (givens: Given[]) => unknown }} listeners
   * @param {AbortSignal} signal
   */
  constructor(listeners, signal) {
    this.#listeners = listeners;
    this.#searches = new Latest(signal);
    const view = choice("On the grid", VIEWS, {
      value: this.#shown.view,
      onChange: (view) => this.#show({ view }),
    });
    const levels = BANDS.slice(0, -1).map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    const onChange = (/** @type {string} */ level) => {
      [this.#level, this.#answers.attempt] = [level, undefined];
      this.#search();
    };
    const options = [
      menu("Logic up to", levels, { value: this.#level, onChange }),
      toggle("Mark spare clues", false, (spare) => this.#show({ spare })),
    ];
    this.element = h(
      "section",
      { class: "card findings", "aria-label": "Findings" },
      this.#figures,
      this.#details,
      this.#advice,
      this.#progress,
      view,
      h("div", { class: "row switches" }, options),
    );
    this.#render();
  }

  /** Forgets the last puzzle. */
  clear() {
    this.#searches.cancel();
    [this.#puzzle, this.#answers, this.#shown.offered] = [null, {}, undefined];
    fill(this.#progress);
    fill(this.#advice);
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
    else this.#search({ delay: PAUSE_MS });
  }

  /**
   * Asks for all that is not yet known.
   * @param {{ limit?: number, delay?: number, wantsOffers?: boolean }} [wishes]
   * @returns {Promise<void>}
   */
  async #search({ limit = FIRST_COUNT, delay = 0, wantsOffers = false } = {}) {
    const [answers, puzzle, signal] = [this.#answers, this.#puzzle, this.#searches.next()];
    if (!puzzle || hasUnread(puzzle)) return;
    const words = waiting("Solving…");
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
      await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      answers.outcome ??= await ask("Solving…", { op: "solve", puzzle });
      const status = answers.outcome?.status;
      if (status === "timeout") {
        answers.outcome = undefined;
        return resume("The search ran out of time.");
      }
      if (wantsOffers) {
        const reply = await ask("Looking for givens…", { op: "suggest", puzzle, seed: this.#asked++ });
        if (!("offers" in reply)) return resume("The search ran out of time.");
        answers.offers = reply.offers;
      }
      if (status === "multiple") this.#advise();
      if (status === "multiple" && (!answers.count || limit > FIRST_COUNT)) {
        const reply = await ask("Counting…", { op: "count", puzzle, limit });
        if ("count" in reply) answers.count = reply;
      }
      if (status === "unique" && !answers.card) {
        const reply = await ask("Grading…", { op: "grade", puzzle });
        if (reply.status === "unique") answers.card = reply;
      }
      if (status !== "none" && !answers.attempt) {
        const reply = await ask("Reasoning…", { op: "attempt", puzzle, level: this.#level });
        if ("grid" in reply) answers.attempt = reply;
      }
      answers.ruleNames ??= (
        await ask("Analysing…", { op: "draw", puzzle, digits: false, fog: false })
      ).rule_names;
      answers.analysis ??= await ask("Analysing…", { op: "analyze", puzzle });
      this.#render();
      this.#offer(
        answers.count?.exact === false &&
          button("Count them all", () => this.#search({ limit: Number.MAX_SAFE_INTEGER })),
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

  /** Offers givens that would make the puzzle unique. Pointing at an offer shows it on the grid. */
  #advise() {
    const { offers = [] } = this.#answers;
    const offer = (/** @type {Given[]} */ givens) => {
      const named = givens.map(({ cell, digit }) => `${digit} in ${cell}`).join(", ");
      const name = `Add ${givens.length > MOST_NAMED ? `${givens.length} givens` : named}`;
      return chip(
        name,
        (isOn) => this.#show({ offered: isOn ? givens : undefined }),
        () => this.#listeners.onGivens(givens),
      );
    };
    const ask = button(offers.length > 0 ? "Others" : "Make it unique…", () =>
      this.#search({ wantsOffers: true }),
    );
    const hadFocus = this.#advice.contains(document.activeElement);
    const lead = offers.length > 0 && h("span", {}, "Each of these leaves one solution:");
    fill(this.#advice, h("div", { class: "clues offers" }, lead, offers.map(offer), ask));
    if (hadFocus) this.#advice.querySelector("button")?.focus();
  }

  /** @param {{ view?: (typeof VIEWS)[number][0], spare?: boolean, offered?: Given[] }} changes */
  #show(changes) {
    Object.assign(this.#shown, changes);
    this.#listeners.onMarks(this.#marks);
  }

  /** @returns {Marks} */
  get #marks() {
    const [{ analysis, outcome, attempt }, { view, spare, offered }] = [this.#answers, this.#shown];
    const views = {
      nothing: {},
      candidates: {
        grid: outcome?.solution,
        candidates: analysis?.complete ? analysis.candidates : undefined,
      },
      logic: { grid: attempt?.grid, candidates: attempt?.candidates, focus: attempt?.next?.cells },
    };
    return {
      ...(outcome?.status !== "none" && views[view]),
      offered,
      spare: spare ? analysis?.redundant : undefined,
      conflict: analysis?.conflict,
      suspects: analysis?.suspects,
    };
  }

  #render() {
    const { outcome, card, analysis, attempt } = this.#answers;
    const open = (/** @type {Grid} */ grid) =>
      grid.filter((entry) => this.#puzzle && entry === rangeOf(this.#puzzle).blank).length;
    const [before, after] = [this.#puzzle?.givens, attempt?.grid].map((grid) => open(grid ?? []));
    const [spare, band] = [analysis?.redundant, BANDS[card?.band_index ?? -1]];
    const unread = this.#puzzle && hasUnread(this.#puzzle) && unreadNote(this.#puzzle);
    const figure = (/** @type {string} */ name, /** @type {string | undefined} */ value, look = "") =>
      h("div", {}, h("dt", {}, name), h("dd", { class: look }, value ?? "–"));
    fill(
      this.#figures,
      figure("Solutions", unread ? "Unknown" : countText(this.#answers), outcome?.status),
      figure("Grade", band?.name),
      figure("By logic", attempt && `${before - after}/${before}`, after === 0 && attempt ? "unique" : ""),
      figure("Spare clues", spare && `${size(spare)}${analysis?.complete ? "" : "+"}`),
    );
    const stored = this.#puzzle?.solution;
    const isStale = stored && outcome?.solution && String(stored) !== String(outcome.solution);
    fill(
      this.#details,
      unread,
      this.#puzzle && assumedNote(this.#puzzle),
      card && band && gradeWords(card),
      attempt &&
        after > 0 &&
        stallWords(
          attempt,
          after,
          this.#puzzle?.rules.some(({ type }) => type === "fog"),
        ),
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
    const pointing = (/** @type {string} */ name, /** @type {Spot} */ spot) =>
      chip(name, (isOn) => onPoint(isOn ? spot : {}));
    const givens = clues.givens.map((cell) => {
      const position = positionOf(puzzle, cell);
      return pointing(`${puzzle.givens[position]} in ${cell}`, { position });
    });
    const rules = clues.rules.map((rule) =>
      pointing(this.#answers.ruleNames?.[rule].replace(/^the /, "") ?? "", { rule }),
    );
    return h("div", { class: "clues" }, h("span", {}, lead), givens, rules);
  }
}

/**
 * @param {string} name
 * @param {(isOn: boolean) => unknown} onPoint
 * @param {() => unknown} [onclick]
 */
function chip(name, onPoint, onclick = () => onPoint(true)) {
  const [light, dim] = [() => onPoint(true), () => onPoint(false)];
  const listeners = { onpointerenter: light, onfocus: light, onclick, onmouseleave: dim, onblur: dim };
  return h("button", { type: "button", class: "chip", ...listeners }, name);
}

/**
 * @param {Attempt} attempt
 * @param {number} left
 * @param {boolean} [hasFog]
 */
function stallWords({ next, complete }, left, hasFog) {
  const cells = `${left} ${left === 1 ? "cell" : "cells"} empty${hasFog ? ", even with no fog" : ""}`;
  const way = next && [
    " The easiest way on: ",
    h("a", { href: `#/learn/techniques/${next.code}` }, next.technique),
    ".",
  ];
  return h("p", {}, complete ? `Logic stalls with ${cells}.` : `The logic gave up with ${cells}.`, way);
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
