// Puzzles that need a technique.

import { EngineError, call } from "../engine/client.js";
import { gameOf, generatedPuzzle } from "../play/puzzle-sources.js";
import { notify } from "../shell/notices.js";
import { disguised } from "./disguise.js";

/**
 * For each technique that a classic has no use for, the variant to practise it on.
 * @type {Record<string, string>}
 */
export const VARIANT_FOR = Object.fromEntries(
  Object.entries({
    killer: "CSI CGC IOU CBL IOV IOM SBD RUL CPS SAL CLC RNS BAN PHI PHV",
    kropki: "LSI PWC DOM",
    thermo: "LNR",
    whisper: "LNC LNS",
    renban: "RNB",
    arrow: "ARW WEI CAS STR",
    "little-killer": "SUM",
    sandwich: "SWC",
    xsum: "XSC",
    skyscraper: "SKC OCL",
    quadruple: "CNT DGC",
    between: "TBL",
    palindrome: "EQD",
    "region-sum": "EQS",
    antiknight: "CLI",
    hyper: "IMH",
    jigsaw: "LOL",
  }).flatMap(([variant, codes]) => codes.split(" ").map((code) => [code, variant])),
);

/** How long the generator may look. Some techniques are needed by hardly any puzzle. */
const PATIENCE_MS = 10_000;

/**
 * A game on a new puzzle whose solve uses the technique or, failing that, on the worked example's puzzle.
 * @param {{ code: string, name: string }} technique
 * @param {AbortSignal} signal
 */
export async function practiceGame({ code, name }, signal) {
  const puzzle = (await freshPuzzle(code, signal)) ?? (await examplePuzzle(code, signal));
  return gameOf({ ...puzzle, meta: { ...puzzle.meta, title: `Practice: ${name}` } }, signal, { isOwn: true });
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function freshPuzzle(code, signal) {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  try {
    return await generatedPuzzle(
      { technique: code, variant: VARIANT_FOR[code] },
      AbortSignal.any([signal, patience]),
    );
  } catch (error) {
    if (error instanceof EngineError || patience.aborted) return null;
    throw error;
  }
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function examplePuzzle(code, signal) {
  const { puzzle } = await call({ op: "example", technique: code }, signal);
  const other = disguised(puzzle);
  notify(`No new puzzle that needs it turned up, so this is the example's${other ? ", in disguise" : ""}.`);
  return other ?? puzzle;
}
