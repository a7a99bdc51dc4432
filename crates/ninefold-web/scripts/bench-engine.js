// Times the WebAssembly engine beside Interactive Sudoku Solver (ISS) in the same Node: CPU milliseconds from ISS
// text to "one solution and no second", as the best of a few samples.
//
//     node scripts/bench-engine.js ENGINE.wasm ISS_CHECKOUT CORPUS.jsonl... [--only REGEX]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./paths.js";

const SAMPLES = 3;
/** A sample repeats a short solve for this long, as the script that times ISS does. */
const SAMPLE_MS = 15;
/** A longer solve is sampled once. */
const LONG_MS = 200;
const ISS_CAP_SECONDS = 10;
/** The module has no clock, so a search is bounded by nodes. */
const MOST_NODES = 5_000_000;
const WORST_SHOWN = 5;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    timer: { type: "string", default: join(ROOT, "..", "shared", "accept", "time_iss.mjs") },
  },
});
const [enginePath, issPath, ...files] = positionals;
if (!enginePath || !issPath || !files.length) {
  throw new Error(
    "usage: bench-engine.js ENGINE.wasm ISS_CHECKOUT CORPUS.jsonl... [--only REGEX] [--timer SCRIPT]",
  );
}

/** @type {any} */
const engine = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(enginePath))).exports;

/**
 * @param {string} text
 * @returns {string} The status, or the message of an error.
 */
function solve(text) {
  const request = new TextEncoder().encode(
    JSON.stringify({ op: "solve", puzzle: text, max_nodes: MOST_NODES }),
  );
  const requestAt = engine.ninefold_request(request.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(request, requestAt);
  const length = engine.ninefold_call();
  const replyAt = engine.ninefold_reply() >>> 0;
  const reply = JSON.parse(Buffer.from(engine.memory.buffer, replyAt, length).toString());
  return reply.ok?.status ?? reply.error.message;
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** @param {string} text */
function time(text) {
  let best = Infinity;
  for (let sample = 0; sample < SAMPLES && !(sample && best > LONG_MS); sample++) {
    const start = cpuMs();
    let runs = 0;
    for (; !runs || cpuMs() - start < SAMPLE_MS; runs++) solve(text);
    best = Math.min(best, (cpuMs() - start) / runs);
  }
  return best;
}

/**
 * ISS's milliseconds by name. A time-out counts as the cap.
 * @param {string} file
 */
function timeIss(file) {
  const flags = [
    "--only",
    options.only,
    "--cap-s",
    ISS_CAP_SECONDS,
    "--runs",
    SAMPLES,
    "--once-s",
    LONG_MS / 1000,
  ];
  const table = execFileSync(process.execPath, [options.timer, issPath, file, ...flags].map(String));
  const rows = table.toString().trim().split("\n").slice(1);
  return new Map(
    rows.map((row) => row.split("\t")).map(([name, ms]) => [name, Number(ms?.replace(">", ""))]),
  );
}

/** @type {{name: string, ours: number, theirs: number}[]} */
const timings = [];
for (const file of files) {
  const iss = timeIss(file);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const records = lines.map((line) => JSON.parse(line)).filter(({ name }) => iss.has(name));
  // The first pass checks the answers, and lets the engine's hot functions be optimised, as ISS's are.
  const answered = records.filter(({ name, iss: text, count }) => {
    const status = solve(text);
    const isRight = status === ["none", "unique", "multiple"][Math.min(count, 2)];
    if (!isRight) console.log(`left out: ${name}: ${status}`);
    return isRight;
  });
  if (answered.length < records.length) process.exitCode = 1;
  timings.push(
    ...answered.map(({ name, iss: text }) => ({ name, ours: time(text), theirs: iss.get(name) ?? NaN })),
  );
}

/** @param {(timing: (typeof timings)[0]) => number} amount */
const total = (amount) => timings.reduce((sum, timing) => sum + amount(timing), 0);
const mean = Math.exp(total(({ ours, theirs }) => Math.log(theirs / ours)) / timings.length);
const inTotal = total(({ theirs }) => theirs) / total(({ ours }) => ours);
console.log(
  `${timings.length} puzzles: ${mean.toFixed(1)} times ISS in the geometric mean, ${inTotal.toFixed(1)} in total`,
);
timings.sort((a, b) => a.theirs / a.ours - b.theirs / b.ours);
for (const { name, ours, theirs } of timings.slice(0, WORST_SHOWN)) {
  console.log(`worst: ${(theirs / ours).toFixed(2)} times, ${ours.toFixed(2)} ms against ${theirs}: ${name}`);
}
