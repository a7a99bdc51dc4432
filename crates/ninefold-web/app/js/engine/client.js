// The page's one way to the engine. No call runs on the page's own thread.

import { hasServer } from "../site.js";
import { sendToWorker } from "./workers.js";

/** @import { Fault, Op, Reply, Request } from "#api" */

/** A request that the engine refused or never received. */
export class EngineError extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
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
  const send = hasServer ? sendToServer : sendToWorker;
  const reply = JSON.parse(await send(JSON.stringify(request), signal));
  signal?.throwIfAborted();
  if (reply.error) throw new EngineError(reply.error);
  return reply.ok;
}

/**
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function sendToServer(body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await (await fetch("api", { method: "POST", headers, body, signal })).text();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Start `ninefold serve` again; your games are kept.", {
      cause,
    });
  }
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
