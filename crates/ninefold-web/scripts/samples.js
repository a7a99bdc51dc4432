// Writes the puzzles that Learn and Inspect show. They are kept among the app's own files, so that the program's
// package needs nothing from outside its folder. The browser tests fail if they fall behind.
//
//     node scripts/samples.js

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { example } from "../tests/browser/app.js";
import { startServed } from "./hosts.js";
import { APP, exampleNames } from "./paths.js";

/**
 * @param {string} collection
 * @param {object[]} samples
 */
function write(collection, samples) {
  const lines = samples.map((sample) => `${JSON.stringify(sample)}\n`);
  writeFileSync(join(APP, "data", `${collection}.jsonl`), lines.join(""));
}

const host = await startServed();

/** @param {object} request */
async function call(request) {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  };
  const { ok, error } = await (await fetch(new URL("api", host.url), options)).json();
  if (error) throw new Error(error.message);
  return ok;
}

try {
  const examples = exampleNames().map((name) => ({
    name,
    title: example(name).meta.title,
    puzzle: example(name),
  }));
  // The plainest come first.
  write(
    "examples",
    examples.sort(
      (a, b) => a.puzzle.rules.length - b.puzzle.rules.length || b.puzzle.digits - a.puzzle.digits,
    ),
  );
  const variants = [];
  for (const { name, title } of (await call({ op: "variants" })).variants) {
    /** @param {string} level */
    const made = (level) => call({ op: "generate", request: { variant: name, level }, seed: 1 });
    // Some variants have no easy puzzles.
    const { puzzle } = await made("easy").catch(() => made("medium"));
    const { level } = puzzle.meta.generator.request;
    variants.push({ name, title, level, puzzle: { ...puzzle, meta: undefined, solution: undefined } });
  }
  write("variants", variants);
} finally {
  await host.stop();
}
