// Reads one picture in the WebAssembly module of crates/ninefold-scan-wasm. It posts the reply, or a failure in words.

onmessage = async ({ data: image }) => {
  let failure = "The picture reader could not be loaded. It needs a connection the first time.";
  try {
    const response = await fetch("../../scan.wasm");
    /** @type {any} */
    const reader = (await WebAssembly.instantiate(await response.arrayBuffer())).instance.exports;
    failure = "The picture could not be read on this device. Try a smaller one.";
    const buffer = (/** @type {number} */ length) => {
      // Each call may grow the memory, which replaces its buffer. Addresses arrive as signed numbers.
      const address = reader.scan_buffer(length) >>> 0;
      return new Uint8Array(reader.memory.buffer, address, length);
    };
    buffer(image.byteLength).set(new Uint8Array(image));
    postMessage(buffer(reader.scan()).slice().buffer);
  } catch {
    postMessage(failure);
  }
};
