// Lights a rule in both the drawing and the JSON when the pointer or the focus is on either.

/** @type {string | null} */
let lit = null;

/** @param {Event} event */
function light(event) {
  const source = event.target instanceof Element ? event.target.closest("[data-rule]") : null;
  const rule = source ? source.getAttribute("data-rule") : null;
  if (rule === lit) return;
  lit = rule;
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  if (!source) return;
  for (const element of document.querySelectorAll(`[data-rule="${rule}"]`)) element.classList.add("lit");
  const line = document.querySelector("pre .lit");
  if (line && line !== source) line.scrollIntoView({ block: "nearest" });
}

document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
