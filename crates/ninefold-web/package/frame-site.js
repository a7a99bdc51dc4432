// Stands for the app's `site.js` in the frame of `<ninefold-player>`, which borrows the page's engine.

export { prepared, starterSeeds } from "../app/js/site.js";
export const hasServer = false;
export const { engine } = /** @type {any} */ (document).ninefold;
