// The sets of different digits that can fill a killer cage.

/**
 * The first `most` sets of `size` digits from `lowest` to `digits` that add up to `sum`, each in rising order.
 * @param {{ size: number, sum: number, digits: number, lowest?: number }} cage
 * @param {number} most
 */
export function combinations({ size, sum, digits, lowest = 1 }, most) {
  /** @type {number[][]} */
  const found = [];
  /**
   * @param {number[]} chosen
   * @param {number} rest
   */
  const extend = (chosen, rest) => {
    const [left, from] = [size - chosen.length, (chosen.at(-1) ?? lowest - 1) + 1];
    const spread = (left * (left - 1)) / 2;
    // Every total between the least and the greatest can be made, so no branch is explored in vain.
    if (rest < left * from + spread || rest > left * digits - spread) return;
    if (left === 0) found.push(chosen);
    for (let digit = from; left > 0 && digit <= digits && found.length < most; digit++) {
      extend([...chosen, digit], rest - digit);
    }
  };
  extend([], sum);
  return found;
}

/**
 * Whether each cell can take a different digit of the combination: bipartite matching by augmenting paths.
 * @param {number[]} combination
 * @param {number[][]} options For each cell of the cage, the digits that it may hold.
 */
export function fits(combination, options) {
  /** @type {Map<number, number>} */
  const cellOf = new Map();
  /**
   * @param {number} cell
   * @param {Set<number>} tried
   * @returns {boolean}
   */
  const augment = (cell, tried) =>
    options[cell].some((digit) => {
      if (!combination.includes(digit) || tried.has(digit)) return false;
      const holder = cellOf.get(digit);
      if (holder !== undefined && !augment(holder, tried.add(digit))) return false;
      cellOf.set(digit, cell);
      return true;
    });
  return options.every((_, cell) => augment(cell, new Set()));
}
