// Sets of digits from 1 to 32, as the bits of an unsigned number.

/** @param {number} digit */
export const only = (digit) => 2 ** (digit - 1);

/**
 * @param {number} set
 * @param {number} digit
 */
export const has = (set, digit) => (set & only(digit)) !== 0;

/**
 * @param {number} set
 * @param {number} digit
 * @param {boolean} isIn
 */
export const withDigit = (set, digit, isIn) => (isIn ? set | only(digit) : set & ~only(digit)) >>> 0;

/** @param {number} last */
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @param {number} set */
export const listOf = (set) => upTo(32 - Math.clz32(set)).filter((digit) => has(set, digit));
