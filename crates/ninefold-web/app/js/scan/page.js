// The Scan page: takes a picture, has it read, and offers the reading for correction.

import { Latest } from "../engine/client.js";
import { fileButton, waiting } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { messageOf } from "../shell/notices.js";
import { onPasteOrDrop } from "../shell/paste.js";
import { hasServer } from "../site.js";
import { takeImage } from "./inbox.js";
import { readImage } from "./reader.js";
import { Review } from "./review.js";

/** Naming the types has an iPhone convert its HEIC. */
const TYPES = "image/jpeg,image/png,image/webp";
// The server listens on its own computer alone, but a tunnel can lead there from another.
const PRIVACY = hasServer
  ? "The picture goes only to the computer that runs ninefold serve, and is not kept."
  : "The picture is read on this device and never leaves it.";

/** @param {import("../shell/router.js").Visit} visit */
export function show({ root, signal }) {
  const tasks = new Latest(signal);
  const [status, stage] = [h("div", { class: "slot" }), h("div", { class: "slot" })];
  const complain = (/** @type {string | null} */ message) =>
    message && fill(status, h("p", { class: "callout faults", role: "alert" }, message));

  /** @param {string | File} source */
  async function read(source) {
    if (typeof source === "string") return complain("That is text. Paste or drop the picture itself.");
    fill(status, waiting("Reading the picture…"));
    try {
      const review = new Review(await readImage(source, tasks.next()), signal);
      fill(status);
      fill(stage, review.element);
      review.focus();
    } catch (error) {
      complain(messageOf(error));
    }
  }

  const pickers = [
    fileButton("Take a photo", read, { icon: "camera", accept: TYPES, capture: "environment" }),
    fileButton("Choose a picture", read, { accept: TYPES }),
  ];
  const advice = "Show the whole grid, in focus. You can also paste or drop a photo or a screenshot.";
  fill(
    root,
    h("header", { class: "row spread" }, h("h1", {}, "Scan a puzzle"), h("div", { class: "row" }, pickers)),
    status,
    fill(stage, h("p", { class: "scan-invitation" }, advice)),
    h("small", {}, PRIVACY),
  );
  onPasteOrDrop(read, signal);
  const image = takeImage();
  if (image) read(image);
}
