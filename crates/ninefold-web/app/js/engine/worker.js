// Runs requests in the WebAssembly module. See crates/ninefold-wasm for its three functions.

/** @type {any} */
let engine;

onmessage = ({ data: { module, request } }) => {
  engine ??= new WebAssembly.Instance(module).exports;
  const bytes = new TextEncoder().encode(request);
  // Each call may grow the memory, which replaces its buffer. Addresses arrive as signed numbers.
  const requestAt = engine.ninefold_request(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(bytes, requestAt);
  const length = engine.ninefold_call();
  const replyAt = engine.ninefold_reply() >>> 0;
  postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, replyAt, length)));
};
