// The npm package's main module: the JSON API as promises.

import { engine } from "#engine";
import { valueOf } from "../app/js/engine/reply.js";

/** @import { Op, Reply, Request } from "#api" */

export { EngineError } from "../app/js/engine/reply.js";

/**
 * Answers any request of the JSON API, off the calling thread. Aborting the signal stops the work and rejects the
 * promise. A refusal is an `EngineError`.
 * @template {Op} K
 * @param {{ op: K } & Request<K>} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply<K>>}
 */
export const call = async (request, signal) => valueOf(await engine.send(JSON.stringify(request), signal));

/**
 * @template {Op} K
 * @param {K} op
 * @returns {(request: Omit<Request<K>, "op">, signal?: AbortSignal) => Promise<Reply<K>>}
 */
const operation = (op) => (request, signal) => call(/** @type {any} */ ({ ...request, op }), signal);

/** The puzzles in a text or a file of any format. */
export const read = operation("read");
/** Finds the solution, and proves that there is no other. */
export const solve = operation("solve");
/** Counts the solutions. */
export const count = operation("count");
/** Checks an answer, or the puzzle itself. */
export const check = operation("check");
/** True candidates, and spare clues or a conflict. */
export const analyze = operation("analyze");
/** The easiest way to the next digit, or a mistake. */
export const hint = operation("hint");
/** The whole solve by logic. */
export const explain = operation("explain");
/** The grade card. */
export const grade = operation("grade");
/** A new puzzle with exactly one solution. */
export const generate = operation("generate");
/** The puzzle of a date. */
export const daily = operation("daily");
/** The variant's name and its rules in words. */
export const describe = operation("describe");
/** The puzzle as SVG. */
export const draw = operation("draw");
/** The puzzle in another format. */
export const convert = operation("convert");
