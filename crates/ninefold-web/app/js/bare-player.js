// The player without the rest of the site, for a frame in another page. docs/hosting.md lists its parameters.

import { Latest } from "./engine/client.js";
import { scoreOf } from "./game/score.js";
import { today } from "./game/time.js";
import { dailyGame, generatedGame } from "./play/puzzle-sources.js";
import { Player } from "./play/player.js";
import { button, iconButton, waiting } from "./shell/controls.js";
import { fill } from "./shell/dom.js";
import { ignoreStrayClicks } from "./shell/double-click.js";
import { showFailure } from "./shell/router.js";
import { openSettings } from "./shell/settings-dialog.js";
import { overrideSettings } from "./shell/settings.js";
import { store } from "./shell/storage.js";

/** @import { Save } from "./game/save.js" */
/** @typedef {(signal: AbortSignal, extras: { keepsSolved: boolean }) => Promise<Save | null>} GameSource */

/**
 * Fills the page's `main` element.
 * @param {URLSearchParams} parameters
 * @param {GameSource | null} givenGame The game of the puzzle that the host page named, if it did.
 * @param {(result: object) => void} onSolved
 */
export function showBarePlayer(parameters, givenGame, onSolved) {
  const main = /** @type {HTMLElement} */ (document.getElementById("main"));
  const options = {
    variant: parameters.get("variant") ?? undefined,
    size: parameters.has("size") ? Number(parameters.get("size")) : undefined,
    level: parameters.get("level") ?? undefined,
  };
  const hasOptions = !givenGame && Object.values(options).some((value) => value !== undefined);
  const games = new Latest(new AbortController().signal);

  /** @param {boolean} keepsSolved */
  function start(keepsSolved) {
    fill(main, waiting("Opening the puzzle…"));
    play(keepsSolved, games.next()).catch((error) => showFailure(main, error));
  }

  /**
   * @param {boolean} keepsSolved
   * @param {AbortSignal} signal
   */
  async function play(keepsSolved, signal) {
    const header = [iconButton("settings", "Settings", openSettings)];
    const onward = hasOptions ? "New game" : givenGame && "Play again";
    const result = onward ? [button(onward, () => start(false), { kind: "primary" })] : [];
    const save = hasOptions
      ? await gameOfKind(options, keepsSolved, signal)
      : ((await givenGame?.(signal, { keepsSolved })) ?? (await dailyGame(today(), signal)));
    const { element, session } = await Player.open(save, signal, { header, result });
    session.addEventListener("solved", () => {
      const { fingerprint, seconds, mistakes, hints } = session.save;
      onSolved({ fingerprint, seconds, mistakes, hints, score: scoreOf(session.save)?.total ?? null });
    });
    fill(main, element);
  }

  for (const name of ["theme", "symbols"].filter((each) => parameters.has(each))) {
    overrideSettings({ [name]: parameters.get(name) });
  }
  ignoreStrayClicks();
  start(true);
}

/**
 * @param {import("#api").GeneratorOptions} options
 * @param {boolean} keepsSolved
 * @param {AbortSignal} signal
 */
async function gameOfKind(options, keepsSolved, signal) {
  // The id is made of the options, so the frame finds its game again whatever page it is on.
  const id = `frame-${Object.values(options)
    .join("-")
    .replace(/[^\w-]/g, "_")}`;
  const latest = store.list().saves.find((save) => save.id.startsWith(`${id}-`));
  if (latest && (keepsSolved || !latest.finished)) return latest;
  const save = await generatedGame(options, signal);
  const renamed = { ...save, id: `${id}-${save.id}` };
  store.put(renamed);
  store.remove(save.id);
  return renamed;
}
