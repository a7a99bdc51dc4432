// Builds the static site: the web app's files, the npm package's engine, and a service worker that keeps both.
//
//     node scripts/build.js [--engine FILE] [FOLDER]     (default: a fresh engine, and target/site)

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { parseArgs } from "node:util";
import { APP, PACKAGE_SOURCE, ROOT, SITE, filesIn } from "./paths.js";
import { prepareStarters } from "./starters.js";

const TARGET = "wasm32-unknown-unknown";
/** Vector instructions for the classic solver, and the stack that a native main thread has. */
const RUSTFLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
/** The linker pads every index and address to five bytes unless told not to. */
const COMPACT = ["-C", "link-arg=--compress-relocations"];
const WORKER = "service-worker.js";
const BINDING = ["browser", "browser-worker", "instance", "pool"].map((name) => `binding/${name}.js`);

/** @param {string} reason */
function fail(reason) {
  console.error(`scripts/build.js: ${reason}`);
  return process.exit(2);
}

function ensureTarget() {
  const { stdout, error } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    encoding: "utf8",
  });
  if (error) fail("rustc was not found; install Rust");
  if (existsSync(stdout.trim())) return;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status !== 0) {
    fail(`this Rust has no ${TARGET} target and rustup cannot add it; put one that has it first on PATH`);
  }
}

/**
 * @param {string} crate
 * @param {string[]} [flags] For that crate alone.
 * @returns {string} The module's path.
 */
function buildModule(crate, flags = []) {
  ensureTarget();
  // A folder of its own, since this may be another toolchain than the one that builds the program.
  const folder = join(ROOT, "target", "wasm");
  const what = ["--locked", "--package", crate, "--profile", "wasm", "--target", TARGET];
  const env = {
    ...process.env,
    CARGO_TARGET_DIR: folder,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: RUSTFLAGS,
  };
  const command = ["rustc", ...what, "--", ...flags];
  if (spawnSync("cargo", command, { cwd: ROOT, env, stdio: "inherit" }).status !== 0) {
    fail(`${crate} did not build`);
  }
  return join(folder, TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
}

/**
 * Removes the files of an earlier build. Any others, such as `dailies.jsonl`, stay.
 * @param {string} folder
 */
function clear(folder) {
  if (!existsSync(folder) || readdirSync(folder).length === 0) return;
  const worker = existsSync(join(folder, WORKER)) ? readFileSync(join(folder, WORKER), "utf8") : "";
  const listed = worker.match(/^const BUILD = (.*);$/m)?.[1];
  if (!listed) return fail(`${folder} holds something other than a build of the site; name an empty folder`);
  for (const file of JSON.parse(listed).files) rmSync(join(folder, file), { force: true });
}

/**
 * A module and all that it imports statically.
 * @param {string} folder
 * @param {string} module
 * @param {Set<string>} found
 */
function importsOf(folder, module, found = new Set()) {
  if (found.has(module)) return found;
  found.add(module);
  for (const [, path] of readFileSync(join(folder, module), "utf8").matchAll(
    /^(?:(?:im|ex)port .*|\}) from "(.*)";$/gm,
  )) {
    importsOf(folder, posix.join(posix.dirname(module), path), found);
  }
  return found;
}

/**
 * Has the browser fetch a page's modules at once, and not one level of imports at a time.
 * @param {string} page
 * @param {string[]} modules
 * @param {string[]} [files] What else it needs before it can show a game.
 */
function preload(page, modules, files = []) {
  const all = new Set(modules.flatMap((module) => [...importsOf(dirname(page), module)]));
  const links = [
    ...files.map((file) => `<link rel="preload" href="${file}" as="fetch" crossorigin />`),
    ...[...all].map((module) => `<link rel="modulepreload" href="${module}" />`),
  ];
  writeFileSync(page, readFileSync(page, "utf8").replace("</head>", `  ${links.join("\n    ")}\n  </head>`));
}

/** @param {string} folder */
function writeServiceWorker(folder) {
  const files = [...filesIn(APP), ...BINDING, "engine.wasm", "scan.wasm"];
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(folder, file)));
  const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files });
  writeFileSync(
    join(folder, WORKER),
    `const BUILD = ${build};\n\n${readFileSync(new URL(WORKER, import.meta.url), "utf8")}`,
  );
}

/**
 * The static site's `js/site.js`.
 * @param {string} engine
 */
function siteModule(engine) {
  const { seeds, replies } = prepareStarters(engine);
  return `export { engine } from "../binding/browser.js";
export const hasServer = false;
export const prepared = new Map(${JSON.stringify(replies)});
export const starterSeeds = ${JSON.stringify(seeds)};
`;
}

const { values, positionals } = parseArgs({
  options: { engine: { type: "string" } },
  allowPositionals: true,
});
const folder = resolve(positionals[0] ?? SITE);
const engine = values.engine ?? buildModule("ninefold-wasm", COMPACT);
if (!existsSync(engine)) fail(`there is no engine at ${engine}`);
// Both before clearing, since a ready engine may be that of the last build.
const [site, binary] = [siteModule(engine), readFileSync(engine)];
// The picture reader is a module of its own. With a ready engine, it lies beside that.
const scanner = readFileSync(
  values.engine ? join(dirname(engine), "scan.wasm") : buildModule("ninefold-scan-wasm"),
);
clear(folder);
cpSync(APP, folder, { recursive: true });
for (const file of BINDING) cpSync(join(PACKAGE_SOURCE, file), join(folder, file));
writeFileSync(join(folder, "engine.wasm"), binary);
writeFileSync(join(folder, "scan.wasm"), scanner);
writeFileSync(join(folder, "js", "site.js"), site);
preload(join(folder, "index.html"), ["js/main.js", "js/play/page.js"]);
preload(join(folder, "embed.html"), ["js/embed.js"], ["engine.wasm"]);
writeServiceWorker(folder);
console.log(folder);
