// The straightened picture, with what was read in each cell laid over it.

import { fill, h, styled, svg } from "../shell/dom.js";

/** @import { ReadCell, Reading } from "./reader.js" */

/** How far inside its cells a cage is outlined, in cells. */
const CAGE_INSET = 0.08;

export class Overlay {
  #reading;
  #cells;

  /**
   * @param {Reading} reading
   * @param {(position: number) => unknown} onSelect
   */
  constructor(reading, onSelect) {
    const { picture, puzzle, cells } = (this.#reading = reading);
    const size = puzzle.digits;
    const canvas = h("canvas", { width: picture.width, height: picture.height, "aria-hidden": "true" });
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
    this.#cells = cells.map((_, position) =>
      h("div", { role: "gridcell", onfocus: () => onSelect(position) }),
    );
    const rows = Array.from({ length: size }, (_, row) =>
      h("div", { role: "row" }, this.#cells.slice(row * size, (row + 1) * size)),
    );
    const outlines = ["box", "cage"].map((type) => {
      const paths = groupsOf(puzzle, type).map(({ positions }) =>
        outline(positions, size, type === "cage" ? CAGE_INSET : 0),
      );
      return svg("path", { class: `scan-${type}`, d: paths.join("") });
    });
    this.element = styled(
      h(
        "div",
        { class: "scan-overlay" },
        canvas,
        svg("svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, outlines),
        h("div", { role: "grid", "aria-label": "The reading" }, rows),
      ),
      { size },
    );
  }

  /** @param {number} selected */
  render(selected) {
    const { puzzle, cells } = this.#reading;
    const sums = new Map(groupsOf(puzzle, "cage").map(({ rule, positions }) => [positions[0], rule.sum]));
    for (const [position, element] of this.#cells.entries()) {
      const [cell, sum] = [cells[position], sums.get(position)];
      const words = [nameOf(position, puzzle.digits), describe(cell), sum && `cage of ${sum}`];
      element.ariaLabel = [...words, cell.isUnsure && "unsure"].filter(Boolean).join(", ");
      element.ariaSelected = String(position === selected);
      element.tabIndex = position === selected ? 0 : -1;
      element.classList.toggle("unsure", cell.isUnsure);
      const kind = !cell.digit ? "notes" : cell.isGiven ? "given" : "entry";
      const text = cell.digit ? String(cell.digit) : cell.notes.join("");
      fill(
        element,
        sum && h("span", { class: "scan-sum" }, String(sum)),
        text && h("span", { class: `scan-${kind}` }, text),
      );
    }
  }

  /** @param {number} position */
  focus(position) {
    this.#cells[position].focus();
  }
}

/**
 * @param {number} position
 * @param {number} size
 */
const nameOf = (position, size) => `r${Math.floor(position / size) + 1}c${(position % size) + 1}`;

/** @param {ReadCell} cell */
function describe({ digit, isGiven, notes }) {
  if (digit) return `${isGiven ? "given" : "your"} ${digit}`;
  return notes.length ? `notes ${notes.join(" ")}` : "empty";
}

/**
 * The cages or the jigsaw pieces that were read, with their cells' positions.
 * @param {import("#api").Puzzle} puzzle
 * @param {string} type
 * @returns {{ rule: any, positions: number[] }[]}
 */
export function groupsOf({ rules, givens, digits }, type) {
  const names = givens.map((_, position) => nameOf(position, digits));
  const place = (/** @type {any} */ rule) => ({
    rule,
    positions: rule.cells.map((/** @type {string} */ name) => names.indexOf(name)),
  });
  return rules.filter((rule) => rule.type === type).map(place);
}

/**
 * The sides of these cells that none of the others shares, as an SVG path.
 * @param {number[]} positions
 * @param {number} size
 * @param {number} inset
 */
function outline(positions, size, inset) {
  const sides = positions.flatMap((position) => {
    const [x, y] = [position % size, Math.floor(position / size)];
    return [
      !positions.includes(position - size) && `M${x} ${y + inset}h1`,
      !positions.includes(position + size) && `M${x} ${y + 1 - inset}h1`,
      (x === 0 || !positions.includes(position - 1)) && `M${x + inset} ${y}v1`,
      (x === size - 1 || !positions.includes(position + 1)) && `M${x + 1 - inset} ${y}v1`,
    ];
  });
  return sides.filter(Boolean).join("");
}
