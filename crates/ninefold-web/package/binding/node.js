// The engine in Node.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Pool } from "./pool.js";

const compile = async () => WebAssembly.compile(await readFile(new URL("../engine.wasm", import.meta.url)));

/** @returns {import("./pool.js").EngineWorker} */
function startWorker() {
  // The program's own flags, such as `--input-type`, may not suit a worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  // An idle worker must not keep the program alive.
  worker.unref();
  return {
    async run(job) {
      worker.ref();
      worker.postMessage(job);
      const [reply] = await once(worker, "message").finally(() => worker.unref());
      return reply;
    },
    end: () => void worker.terminate(),
  };
}

export const engine = new Pool(compile, startWorker, availableParallelism());
