// The engine in a browser. Bundlers follow each `new URL(…, import.meta.url)` only if it is written out like this.

import { Pool } from "./pool.js";

async function compile() {
  const response = await fetch(new URL("../engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
  // Not compileStreaming, which needs a content type that some hosts do not send.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @returns {import("./pool.js").EngineWorker} */
function startWorker() {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<Error>} */
  const failure = new Promise((resolve) => {
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(new Error(event.message ?? "it did not start"));
    };
  });
  return {
    run: (job) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        failure.then(reject);
        worker.postMessage(job);
      }),
    end: () => worker.terminate(),
  };
}

export const engine = new Pool(compile, startWorker, navigator.hardwareConcurrency);
