// The Learn page: `#/learn` has the rules, `#/learn/variants` the variants, `#/learn/techniques` the guide, and
// `#/learn/techniques/XWG` one lesson of it.

import { fill, h } from "../shell/dom.js";
import { setTitle } from "../shell/router.js";
import { showRules } from "./rules.js";
import { showTechniques } from "./techniques.js";
import { showVariants } from "./variants.js";

const PARTS = [
  { name: "rules", label: "Rules", show: showRules },
  { name: "variants", label: "Variants", show: showVariants },
  { name: "techniques", label: "Techniques", show: showTechniques },
];

/** @param {import("../shell/router.js").Visit} visit */
export function show({ root, path: [name, ...path], signal }) {
  const part = PARTS.find((each) => each.name === name) ?? PARTS[0];
  const links = PARTS.map((each) =>
    h("a", { href: `#/learn/${each.name}`, "aria-current": each === part && "page" }, each.label),
  );
  const body = h("div", { class: "guide" });
  fill(root, h("nav", { class: "parts", "aria-label": "Learn" }, links), body);
  setTitle(part.label);
  return part.show({ root: body, path, signal });
}
