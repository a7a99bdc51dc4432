// The page's one way to the engine. No call runs on the page's own thread.

import { report, withdraw } from "../shell/notices.js";
import { engine, hasServer, prepared } from "../site.js";
import { valueOf } from "./reply.js";

/** @import { Op, Reply, Request } from "#api" */

export { EngineError } from "./reply.js";

const RETRY_MS = 2000;
const UNREACHABLE = hasServer
  ? "The server does not answer. Start `ninefold serve` again; your games are kept."
  : "The engine could not be loaded. Check the connection and try again.";

/** A request that never reached the engine, through no fault of its own. */
export class Unreachable extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super(UNREACHABLE, { cause });
  }
}

/**
 * Answers a request of docs/api.md. Aborting the signal stops the work and rejects the promise.
 * @template {Op} K
 * @param {{ op: K } & Request<K>} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply<K>>}
 */
export async function call(request, signal) {
  signal?.throwIfAborted();
  const body = JSON.stringify(request);
  const reply = prepared.get(body) ?? (await send(body, signal));
  signal?.throwIfAborted();
  return valueOf(reply);
}

/** Downloads the static site's engine, once. Meanwhile the page shows whatever has the class `for-engine`. */
export async function loadEngine() {
  document.body.classList.add("engine-loading");
  await engine?.load().finally(() => document.body.classList.remove("engine-loading"));
}

/**
 * Runs a task that the user has no button to repeat. While the engine is out of reach it says so, and tries again.
 * @template Result
 * @param {() => Promise<Result>} task
 * @param {AbortSignal} signal
 * @returns {Promise<Result>}
 */
export async function retrying(task, signal) {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      report(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function send(body, signal) {
  const giveUp = (/** @type {unknown} */ cause) => {
    signal?.throwIfAborted();
    throw new Unreachable(cause);
  };
  if (engine) await loadEngine().catch(giveUp);
  const reply = await (engine?.send(body, signal) ?? sendToServer(body, signal).catch(giveUp));
  withdraw(UNREACHABLE);
  return reply;
}

/**
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function sendToServer(body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("api", { method: "POST", headers, body, signal });
  if (response.status === 503) throw new Error("the server is busy");
  return response.text();
}

/** One task at a time, where only the newest matters. */
export class Latest {
  #current = new AbortController();
  #lifetime;

  /** @param {AbortSignal} lifetime Ends the last task too. */
  constructor(lifetime) {
    this.#lifetime = lifetime;
  }

  /** Cancels the task under way, and gives the signal for the next. */
  next() {
    this.cancel();
    this.#current = new AbortController();
    return AbortSignal.any([this.#lifetime, this.#current.signal]);
  }

  cancel() {
    this.#current.abort();
  }
}
