// How another program's puzzle was read, and the way to correct that: point at a group of drawings, and give it a rule.

import { positionOf } from "../board/positions.js";
import { Latest, retrying } from "../engine/client.js";
import { button, menu, waiting } from "../shell/controls.js";
import { fill, h, styled } from "../shell/dom.js";
import { announce, messageOf, report } from "../shell/notices.js";
import { readingOf, revised } from "./puzzle-sources.js";

/** @import { DrawingGroup } from "#api" */
/** @import { Player } from "./player.js" */

export class Reading {
  #player;
  #requests;
  #list = h("ul", { class: "groups", "aria-label": "Drawings" });
  #form = h("div", { class: "stack" });
  #status = h("div", { class: "slot" });
  /** The name of the group that is being corrected. */
  #chosen = "";
  #shown = "";

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#requests = new Latest(player.session.signal);
    const tip = h("p", {}, "Select a cell with a drawing, or choose a group here, and give it a rule.");
    const attributes = { class: "card rules reading while-playing", ontoggle: () => player.render() };
    const summary = h("summary", {}, "Correct the reading");
    this.element = h("details", attributes, summary, tip, this.#list, this.#form, this.#status);
    const { source } = player.session.save;
    if (source?.provisional) retrying(() => this.#read(source.assume), player.session.signal).catch(report);
  }

  /** The lit cells of the chosen group. */
  get positions() {
    const group = this.element.open && this.#groups.find(({ name }) => name === this.#chosen);
    return group ? this.#positionsOf(group) : [];
  }

  /**
   * Chooses a group that has a drawing in a cell, unless the chosen one has.
   * @param {number} position
   */
  pointAt(position) {
    if (!this.element.open || this.positions.includes(position)) return;
    this.#chosen =
      this.#groups.find((group) => this.#positionsOf(group).includes(position))?.name ?? this.#chosen;
  }

  update() {
    const groups = this.#groups;
    const shown = JSON.stringify([this.#chosen, groups.map(({ name, assumed }) => [name, assumed])]);
    this.element.hidden = groups.length === 0;
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hadFocus = this.element.contains(document.activeElement);
    fill(
      this.#list,
      groups.map((group) => this.#item(group)),
    );
    fill(
      this.#form,
      groups.filter(({ name }) => name === this.#chosen).flatMap((group) => this.#fields(group)),
    );
    if (hadFocus) this.#list.querySelector("button[aria-pressed=true]")?.closest("button")?.focus();
  }

  get #groups() {
    return this.#player.session.save.source?.drawings ?? [];
  }

  /** @param {DrawingGroup} group */
  #positionsOf({ figures }) {
    const { save, game } = this.#player.session;
    const positions = figures.flat().map((cell) => positionOf(save.puzzle, cell));
    return positions.filter((position) => !game.fogged.has(position));
  }

  /** @param {DrawingGroup} group */
  #item({ name, color, assumed }) {
    const onclick = () => {
      this.#chosen = name;
      this.#player.render();
    };
    const swatch = color && /^#[\da-f]+$/i.test(color) && styled(h("i"), { hue: color });
    const words = h("span", {}, h("strong", {}, `${name}: `), assumed.join(", ") || "no rule");
    const attributes = {
      type: "button",
      class: "button quiet",
      "aria-pressed": String(name === this.#chosen),
    };
    return h("li", {}, h("button", { ...attributes, onclick }, swatch, words));
  }

  /** @param {DrawingGroup} group */
  #fields({ name, assumed, fits }) {
    const number = h("input", { type: "number", min: 0, placeholder: "usual" });
    const numbered = h("label", { class: "menu" }, "Its number", number);
    let rule = "";
    const onChange = (/** @type {string} */ chosen) => {
      rule = chosen;
      numbered.hidden = !fits.some((fit) => fit.rule === rule && fit.takes_number);
    };
    const rules = [...fits.map((fit) => fit.rule), "none"];
    onChange(rules.find((each) => assumed[0]?.toLowerCase().includes(each.toLowerCase())) ?? rules[0]);
    const others =
      this.#player.session.save.source?.assume.filter((order) => !order.startsWith(`${name}: `)) ?? [];
    const give = (/** @type {string[]} */ kept) => () => {
      const given = numbered.hidden ? rule : `${rule} ${number.value}`.trim();
      this.#correct([...others, ...[...kept, given].map((each) => `${name}: ${each}`)]);
    };
    const options = rules.map((each) => /** @type {[string, string]} */ ([each, each]));
    return [
      menu(`Rule for ${name}`, options, { value: rule, onChange }),
      numbered,
      h(
        "div",
        { class: "row" },
        button("Use this rule", give([]), { kind: "primary" }),
        assumed.length > 0 && button("Add it", give(assumed)),
        button("As first read", () => this.#correct(others), { kind: "quiet" }),
      ),
    ];
  }

  /** @param {string[]} orders */
  async #correct(orders) {
    fill(this.#status, waiting("Reading the puzzle again…"));
    try {
      await this.#read(orders);
      const isSolved = this.#player.session.save.status === "unique";
      const outcome = isSolved
        ? "Read so, the puzzle has one solution."
        : "Read so, the puzzle is not settled yet.";
      fill(this.#status, h("p", {}, outcome));
      announce(outcome);
    } catch (error) {
      const message = messageOf(error);
      if (message) fill(this.#status, h("p", { class: "callout faults", role: "alert" }, message));
    }
  }

  /** @param {string[]} orders */
  async #read(orders) {
    const { session } = this.#player;
    const facts = await readingOf(session.save.source?.text ?? "", orders, this.#requests.next());
    session.actEvenIfPaused(({ save }) => Object.assign(save, revised(save, facts)));
  }
}
