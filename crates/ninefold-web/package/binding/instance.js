// The engine's calling convention. crates/ninefold-wasm has the other side.

/**
 * Starts the engine on this thread.
 * @param {WebAssembly.Module} module
 * @returns {(request: string) => string} Answers a request of the JSON API.
 */
export function instantiate(module) {
  /** @type {any} */
  const engine = new WebAssembly.Instance(module).exports;
  return (request) => {
    const bytes = new TextEncoder().encode(request);
    // Each call may grow the memory, which replaces its buffer. Addresses arrive as signed numbers.
    const requestAt = engine.ninefold_request(bytes.length) >>> 0;
    new Uint8Array(engine.memory.buffer).set(bytes, requestAt);
    const length = engine.ninefold_call();
    const replyAt = engine.ninefold_reply() >>> 0;
    return new TextDecoder().decode(new Uint8Array(engine.memory.buffer, replyAt, length));
  };
}
