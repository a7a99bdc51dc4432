// Icons: one stroked path each, on a square of 24.

import { svg } from "./dom.js";

const PATHS = {
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  redo: "m16 5 4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14",
  erase: "M9 5.5h11.5v13H9L3 12zM12 9.5l5 5M17 9.5l-5 5",
  hint: "M9.5 17v-1.6a6 6 0 1 1 5 0V17zM10 20.5h4",
  notes: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13L18.5 12z",
  plus: "M12 5v14M5 12h14",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  back: "m14.5 6-6 6 6 6",
  forward: "m9.5 6 6 6-6 6",
  settings: "M4 8h9M18 8h2M4 16h2M11 16h9M13 8a2.5 2.5 0 1 0 0-.01M6 16a2.5 2.5 0 1 0 0-.01",
  zoom: "M4 10.5a6.5 6.5 0 1 0 0-.01M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  link: "m9.5 14.5 5-5M11 7l1.7-1.7a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.7 1.7a4.2 4.2 0 0 1-6-6L7 11",
  steps: "M4 19h5v-5h5V9h5V4",
  restart: "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5",
  calendar: "M4.5 6h15v14h-15zM4.5 10.5h15M8.5 4v3.5M15.5 4v3.5",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14",
  camera: "M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM9 13.2a3 3 0 1 0 0-.01",
  bin: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
  print: "M7 9V4h10v5M7 16.5H4V9h16v7.5h-3M7 13.5h10V20H7z",
  keyboard: "M3 6.5h18v11H3zM7 10.5h.01M10.3 10.5h.01M13.7 10.5h.01M17 10.5h.01M8.5 14h7",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
