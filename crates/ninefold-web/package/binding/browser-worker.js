import { instantiate } from "./instance.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let answer;

onmessage = ({ data: { module, request } }) => postMessage((answer ??= instantiate(module))(request));
