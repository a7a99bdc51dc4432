// What runs in the frame of `<ninefold-player>`.

import { showBarePlayer } from "../app/js/bare-player.js";
import { firstPuzzle, gameOf, readPuzzles } from "../app/js/play/puzzle-sources.js";

const { parameters, onSolved } = /** @type {any} */ (document).ninefold;
const text = parameters.get("puzzle");

/** @type {import("../app/js/bare-player.js").GameSource} */
const givenGame = async (signal, extras) =>
  gameOf(firstPuzzle(await readPuzzles(text, signal)).puzzle, signal, extras);

showBarePlayer(parameters, text === null ? null : givenGame, onSolved);
