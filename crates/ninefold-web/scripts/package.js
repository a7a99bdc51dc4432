// Builds the npm package in target/npm, from the engine of the static site. `npm pack` there makes the file to install.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { APP, PACKAGE, PACKAGE_SOURCE, ROOT, SITE } from "./paths.js";

const WEB = dirname(APP);
const source = (/** @type {string} */ file) => join(PACKAGE_SOURCE, file);
const built = (/** @type {string} */ file) => join(PACKAGE, file);

function manifest() {
  const [, version] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"$/m) ?? [];
  return {
    name: "ninefold",
    version,
    description:
      "Solves, explains, grades, generates and draws classic and variant sudoku, and lets people play it",
    keywords: ["sudoku", "solver", "generator", "puzzle", "wasm", "web-component"],
    license: "MIT",
    type: "module",
    engines: { node: ">=20" },
    exports: {
      ".": { types: "./types/package/index.d.ts", default: "./index.js" },
      "./player": { types: "./types/package/player.d.ts", default: "./player.js" },
      "./api": { types: "./types/api.d.ts" },
    },
    imports: {
      "#api": "./types/api.d.ts",
      "#engine": { node: "./binding/node.js", default: "./binding/browser.js" },
    },
  };
}

/** @type {import("esbuild").Plugin} */
const frameSite = {
  name: "frame-site",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/site\.js$/ }, ({ importer }) =>
      importer.startsWith(APP) ? { path: source("frame-site.js") } : null,
    ),
};

/** The style sheets of embed.html, as one. */
function frameStyle() {
  const links = readFileSync(join(APP, "embed.html"), "utf8").matchAll(/rel="stylesheet" href="(.*?)"/g);
  return [...links].map(([, file]) => readFileSync(join(APP, file), "utf8")).join("\n");
}

function writeTypes() {
  const options = ["--ignoreConfig", "--allowJs", "--declaration", "--emitDeclarationOnly", "--skipLibCheck"];
  const target = ["--module", "nodenext", "--types", "node", "--rootDir", WEB, "--outDir", built("types")];
  const entries = [source("index.js"), source("player.js")];
  execFileSync("npx", ["tsc", ...options, ...target, ...entries], { cwd: WEB, stdio: "inherit" });
  rmSync(built("types/package/binding"), { recursive: true });
  cpSync(join(WEB, "types", "api.d.ts"), built("types/api.d.ts"));
}

rmSync(PACKAGE, { recursive: true, force: true });
for (const file of ["binding", "player.js", "README.md"])
  cpSync(source(file), built(file), { recursive: true });
for (const file of ["LICENSE", "THIRD-PARTY.md"]) cpSync(join(ROOT, file), built(file));
cpSync(join(SITE, "engine.wasm"), built("engine.wasm"));
await build({
  entryPoints: [source("index.js"), source("frame.js")],
  outdir: PACKAGE,
  absWorkingDir: WEB,
  bundle: true,
  format: "esm",
  external: ["#engine"],
  plugins: [frameSite],
});
writeFileSync(built("frame.css"), frameStyle());
writeTypes();
writeFileSync(built("package.json"), `${JSON.stringify(manifest(), null, 2)}\n`);
console.log(PACKAGE);
