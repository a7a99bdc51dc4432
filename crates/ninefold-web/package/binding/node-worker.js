import { parentPort } from "node:worker_threads";
import { instantiate } from "./instance.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let answer;

parentPort?.on("message", ({ module, request }) => {
  parentPort?.postMessage((answer ??= instantiate(module))(request));
});
