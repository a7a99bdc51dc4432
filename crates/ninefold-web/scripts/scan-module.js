// The picture reader of the static site: a WebAssembly module of its own, which is fetched for the first picture.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./paths.js";

const TARGET = "wasm32-unknown-unknown";

/**
 * The module's bytes.
 * @param {string} flags The engine's, so that the two share their dependencies' builds.
 * @param {string} [readyEngine] If an engine was built already, the module lies beside it.
 */
export function scanModule(flags, readyEngine) {
  if (readyEngine) return readFileSync(join(dirname(readyEngine), "scan.wasm"));
  const folder = join(ROOT, "target", "wasm");
  const what = ["--locked", "--package", "ninefold-scan-wasm", "--profile", "wasm", "--target", TARGET];
  const env = {
    ...process.env,
    CARGO_TARGET_DIR: folder,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: flags,
  };
  if (spawnSync("cargo", ["build", ...what], { cwd: ROOT, env, stdio: "inherit" }).status !== 0) {
    throw new Error(`the picture reader did not build; it needs Rust's ${TARGET} target`);
  }
  return readFileSync(join(folder, TARGET, "wasm", "ninefold_scan_wasm.wasm"));
}
