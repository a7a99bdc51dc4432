// The static site's transport: each request in progress has a worker to itself, so a long search holds up
// nothing else, and is cancelled by ending its worker.

const MOST_IDLE = 3;
/** A cancelled request that ends within this time leaves its worker fit for the next. */
const GRACE_MS = 200;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Downloads and compiles the engine, once. Meanwhile the page shows whatever has the class `for-engine`. */
export const loadEngine = () => (compiled ??= compile());

/**
 * @param {WebAssembly.Module} module
 * @param {string} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export async function sendToWorker(module, request, signal) {
  signal?.throwIfAborted();
  const worker = idle.pop() ?? startWorker();
  return new Promise((resolve, reject) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let ending;
    const cancel = () => {
      ending = setTimeout(release, GRACE_MS, false);
      reject(signal?.reason);
    };
    /** @param {boolean} isSound */
    const release = (isSound) => {
      clearTimeout(ending);
      signal?.removeEventListener("abort", cancel);
      worker.onmessage = worker.onerror = null;
      if (isSound && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data }) => {
      release(true);
      resolve(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      release(false);
      reject(new Error(`The engine failed on this request: ${event.message ?? "it did not start"}.`));
    };
    worker.postMessage({ module, request });
  });
}

function startWorker() {
  return new Worker(new URL("worker.js", import.meta.url));
}

async function compile() {
  // The first worker starts while the module compiles. One that fails to start must not wait for a request.
  const first = startWorker();
  first.onerror = () => idle.includes(first) && idle.splice(idle.indexOf(first), 1);
  idle.push(first);
  document.body.classList.add("engine-loading");
  try {
    // Not compileStreaming, which needs a content type that some hosts do not send.
    const response = await fetch(new URL("../../engine.wasm", import.meta.url));
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    compiled = undefined;
    for (const worker of idle.splice(0)) worker.terminate();
    throw error;
  } finally {
    document.body.classList.remove("engine-loading");
  }
}
