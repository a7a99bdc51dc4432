// The paths that the scripts and the tests share.

import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const APP = fileURLToPath(new URL("../app", import.meta.url));
export const PACKAGE_SOURCE = fileURLToPath(new URL("../package", import.meta.url));
export const SITE = join(ROOT, "target", "site");
export const PACKAGE = join(ROOT, "target", "npm");
export const PROGRAM = process.env.NINEFOLD_PROGRAM ?? join(ROOT, "target", "release", "ninefold");

/**
 * The files under a folder, as sorted relative URLs.
 * @param {string} folder
 */
export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = entries.filter((entry) => statSync(join(folder, entry)).isFile());
  return files.map((file) => file.replaceAll(sep, "/")).sort();
}

/** The puzzles in the repository's `examples` folder. */
export const exampleNames = () =>
  readdirSync(join(ROOT, "examples"))
    .flatMap((file) => file.match(/^(.*)\.json$/)?.[1] ?? [])
    .sort();
