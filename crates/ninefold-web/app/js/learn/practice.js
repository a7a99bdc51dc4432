// Games that start where a technique is the way on, and need nothing harder.

import { EngineError, call } from "../engine/client.js";
import { candidatesOf } from "../game/candidates.js";
import { forPlayers } from "../game/puzzles.js";
import { changesFor, newSave } from "../game/save.js";
import { variantOf } from "../game/titles.js";
import { generatedPuzzle } from "../play/puzzle-sources.js";
import { notify } from "../shell/notices.js";
import { store } from "../shell/storage.js";
import { disguised } from "./disguise.js";

/** @import { Puzzle } from "#api" */

/**
 * For each technique that a classic has no use for, the variant to practise it on.
 * @type {Record<string, string>}
 */
export const VARIANT_FOR = Object.fromEntries(
  Object.entries({
    killer: "CSI CGC IOU CBL IOV IOM SBD RUL CPS SAL CLC KND RNS BAN PHI PHV",
    kropki: "LSI PWC DOM",
    thermo: "LNR",
    whisper: "NOP LNC LNS",
    renban: "RNB",
    arrow: "ARW TOT WEI CAS SET STR TAH CSP",
    "little-killer": "SUM",
    sandwich: "SWC",
    xsum: "XSC",
    skyscraper: "SKC OCL",
    quadruple: "CNT DGC",
    between: "TBL",
    palindrome: "EQD",
    "region-sum": "EQS",
    antiknight: "CLI COG",
    hyper: "IMH",
    jigsaw: "LOL",
    doublers: "HVR",
    "yin-yang": "CON",
    chaos: "CHA",
    "magic square": "MSQ",
  }).flatMap(([variant, codes]) => codes.split(" ").map((code) => [code, variant])),
);

/** The generator has no variant of this name, so it completes a half-built puzzle. */
const MAGIC_SQUARE = {
  format: "sudoku-puzzle",
  format_version: 2,
  board: { rows: 9, cols: 9 },
  digits: 9,
  givens: Array(81).fill(0),
  rules: [
    { type: "box_grid", origin: "r1c1", box: [3, 3] },
    { type: "magic_square", cells: [4, 5, 6].flatMap((row) => [4, 5, 6].map((col) => `r${row}c${col}`)) },
  ],
};

/** How long the generator may look. Some techniques are needed by hardly any puzzle. */
const PATIENCE_MS = 5000;
/** About one puzzle in twelve that uses a technique has no position that needs nothing harder. */
const FRESH_PUZZLES = 6;
const TOO_SLOW = "The engine ran out of time before it found a position.";

/**
 * A game on a new puzzle or, failing that, on a stored one.
 * @param {{ code: string, name: string }} technique
 * @param {AbortSignal} signal
 */
export async function practiceGame({ code, name }, signal) {
  const found = (await freshPosition(code, signal)) ?? (await storedPosition(code, signal));
  const puzzle = forPlayers({ ...found.puzzle, meta: { title: `Practice: ${name}` } });
  const plain = candidatesOf(found.grid, await call({ op: "peers", puzzle }, signal));
  const struck = plain.map((digits, at) => digits.filter((digit) => !found.candidates[at].includes(digit)));
  const solved = await call({ op: "solve", puzzle }, signal);
  const save = newSave({
    puzzle,
    fingerprint: (await call({ op: "fingerprint", puzzle }, signal)).fingerprint,
    variant: variantOf(await call({ op: "describe", puzzle }, signal)),
    status: solved.status,
    solution: "solution" in solved ? solved.solution : null,
    band: null,
    daily: null,
    practice: code,
    start: changesFor(puzzle, { progress: found.grid, struck }),
  });
  // Singles are found without notes.
  save.auto_notes = found.step.eliminations.length > 0 || struck.some((digits) => digits.length > 0);
  store.put(save);
  return save;
}

/**
 * @param {string} technique
 * @param {Puzzle | undefined} puzzle
 * @param {AbortSignal} signal
 */
async function positionIn(technique, puzzle, signal) {
  const reply = await call({ op: "practice", technique, puzzle }, signal);
  if (reply.status !== "unique")
    throw new EngineError({ kind: "unsupported", message: TOO_SLOW, cause: TOO_SLOW });
  return reply;
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function freshPosition(code, signal) {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  const either = AbortSignal.any([signal, patience]);
  const kind = code === "MSQ" ? { spec: MAGIC_SQUARE } : { variant: VARIANT_FOR[code] };
  try {
    for (let tries = 1; ; tries++) {
      const puzzle = await generatedPuzzle({ technique: code, ...kind }, either);
      const position = positionIn(code, puzzle, either);
      if (tries === FRESH_PUZZLES) return await position;
      const found = await position.catch(() => either.throwIfAborted());
      if (found) return found;
    }
  } catch (error) {
    if (error instanceof EngineError || patience.aborted) return null;
    throw error;
  }
}

/**
 * A solve may take another way once its puzzle is turned, so a disguise does not always keep the position.
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function storedPosition(code, signal) {
  const stored = await positionIn(code, undefined, signal);
  const other = disguised(stored.puzzle);
  const hidden = other && (await positionIn(code, other, signal).catch(() => signal.throwIfAborted()));
  notify(`No new puzzle that needs it turned up, so this is a stored one${hidden ? ", in disguise" : ""}.`);
  return hidden || stored;
}
