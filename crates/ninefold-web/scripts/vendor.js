// Bundles CodeMirror from the pinned packages into app/vendor. The bundle is committed, so that Cargo needs no npm.
//
//     node scripts/vendor.js [--check]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { APP } from "./paths.js";

const [HOME, BUNDLE] = [join(APP, ".."), join(APP, "vendor", "codemirror.js")];
const read = (/** @type {string[]} */ ...path) => readFileSync(join(HOME, ...path), "utf8");

/**
 * The notice that the packages' licence asks for. release/licences.py copies it.
 * @param {string[]} folders
 */
function creditOf(folders) {
  const lines = folders.map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    if (license !== "MIT")
      throw new Error(`${name} is under ${license}, and the notice has only MIT's terms`);
    return `${name} ${version}: ${read(folder, "LICENSE").match(/^Copyright .*/m)?.[0]}`;
  });
  const terms = read("node_modules/@codemirror/view/LICENSE").replace(/^[^]*?(?=Permission)/, "");
  return `/*!\n${lines.join("\n")}\n\n${terms.trim()}\n*/\n`;
}

const { outputFiles, metafile } = await build({
  stdin: { contents: read("app/vendor/codemirror.d.ts"), resolveDir: HOME },
  absWorkingDir: HOME,
  bundle: true,
  format: "esm",
  minify: true,
  lineLimit: 200,
  metafile: true,
  write: false,
});
const folders = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^node_modules\/(@.*?\/)?[^/]+/)?.[0] ?? [],
);
const bundle = creditOf([...new Set(folders)].sort()) + outputFiles[0].text;
if (!process.argv.includes("--check")) writeFileSync(BUNDLE, bundle);
else if (readFileSync(BUNDLE, "utf8") !== bundle) {
  console.error("app/vendor/codemirror.js is out of date; run `npm run vendor`");
  process.exitCode = 1;
}
