// A pool of workers that run the engine. A request has one to itself, so a long search holds up nothing else, and is
// cancelled by ending its worker.

/** A page has this many requests under way even on one core: a search, a hint, a check and a drawing. */
const LEAST_WORKERS = 4;
/** A worker keeps the memory of its largest request, so few are kept. */
const MOST_IDLE = 3;
/** A cancelled request that ends within this time leaves its worker fit for the next. */
const GRACE_MS = 200;

/**
 * @typedef {object} EngineWorker
 * @property {(job: { module: WebAssembly.Module, request: string }) => Promise<string>} run
 * @property {() => void} end
 */

export class Pool {
  #compile;
  #startWorker;
  /** How many more requests may start now. */
  #room;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {EngineWorker[]} */
  #idle = [];
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /**
   * @param {() => Promise<WebAssembly.Module>} compile
   * @param {() => EngineWorker} startWorker
   * @param {number} cores
   */
  constructor(compile, startWorker, cores) {
    this.#compile = compile;
    this.#startWorker = startWorker;
    this.#room = Math.max(cores, LEAST_WORKERS);
  }

  /** Fetches and compiles the engine, once. After a failure, the next call tries again. */
  load() {
    if (this.#module) return this.#module;
    // The first worker starts while the module compiles.
    this.#idle.push(this.#startWorker());
    return (this.#module = this.#compile().catch((error) => {
      this.#module = undefined;
      for (const worker of this.#idle.splice(0)) worker.end();
      throw error;
    }));
  }

  /**
   * Answers a request of the JSON API. Aborting the signal rejects the promise at once.
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  send(request, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const start = () => {
        this.#waiting.delete(start);
        this.#room--;
        this.#run(request, signal).then(resolve, reject).finally(leave);
      };
      const leave = () => {
        signal?.removeEventListener("abort", cancel);
        this.#room++;
        this.#waiting.values().next().value?.();
      };
      const cancel = () => {
        this.#waiting.delete(start);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel, { once: true });
      if (this.#room > 0) start();
      else this.#waiting.add(start);
    });
  }

  /**
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async #run(request, signal) {
    const module = await this.load();
    signal?.throwIfAborted();
    const worker = this.#idle.pop() ?? this.#startWorker();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let grace;
    let giveUp = () => {};
    try {
      const reply = await new Promise((resolve, reject) => {
        giveUp = () => (grace = setTimeout(reject, GRACE_MS, signal?.reason));
        signal?.addEventListener("abort", giveUp);
        worker.run({ module, request }).then(resolve, (cause) => {
          reject(new Error(`The engine failed on this request: ${cause.message}.`, { cause }));
        });
      });
      if (this.#idle.length < MOST_IDLE) this.#idle.push(worker);
      else worker.end();
      return reply;
    } catch (error) {
      worker.end();
      throw error;
    } finally {
      clearTimeout(grace);
      signal?.removeEventListener("abort", giveUp);
    }
  }
}
