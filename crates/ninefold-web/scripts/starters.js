// Runs the engine in Node to prepare a first visit's game, which can then open before the engine has downloaded.

import { readFileSync } from "node:fs";
import { forPlayers } from "../app/js/game/puzzles.js";
import { instantiate } from "../package/binding/instance.js";

/** Each costs about 0.5 kB gzipped, and a visitor meets only one. */
const STARTERS = 16;

/**
 * The requests are those that the Play page makes, to the letter. `bench.js --size` fails if one is missing.
 * @param {string} path The WebAssembly module.
 */
export function prepareStarters(path) {
  const [answer, replies] = [instantiate(new WebAssembly.Module(readFileSync(path))), new Map()];
  const prepare = (/** @type {import("#api").Request<any>} */ request) => {
    const reply = answer(JSON.stringify(request));
    const { ok, error } = JSON.parse(reply);
    if (error) throw new Error(`the engine refused ${request.op}: ${error.message}`);
    replies.set(JSON.stringify(request), reply);
    return ok;
  };
  const seeds = Array.from({ length: STARTERS }, (_, index) => String(index));
  for (const seed of seeds) {
    const { puzzle: made } = prepare({ op: "generate", request: { level: "easy" }, seed });
    prepare({ op: "fingerprint", puzzle: made });
    const puzzle = forPlayers(made);
    for (const op of ["describe", "solve", "grade", "peers"]) prepare({ op, puzzle });
    prepare({ op: "draw", puzzle, digits: false, captions: "none" });
    prepare({ op: "check", puzzle: { ...puzzle, meta: undefined }, answer: puzzle.givens });
  }
  return { seeds, replies: [...replies] };
}
