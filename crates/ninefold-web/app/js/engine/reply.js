// What a reply of the JSON API comes to. The npm package shares this file.

/** A request that the engine refused. */
export class EngineError extends Error {
  /** @param {import("#api").Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/**
 * The value of a reply's `ok`. It throws the reply's `error`.
 * @param {string} text
 */
export function valueOf(text) {
  const reply = JSON.parse(text);
  if (reply.error) throw new EngineError(reply.error);
  return reply.ok;
}
