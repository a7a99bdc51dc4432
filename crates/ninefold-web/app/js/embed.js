// The bare player, for a frame in another page. docs/web.md lists its query parameters.

import { Latest } from "./engine/client.js";
import { scoreOf } from "./game/score.js";
import { today } from "./game/time.js";
import { dailyGame, generatedGame, linkedGame } from "./play/puzzle-sources.js";
import { Player } from "./play/player.js";
import { button, iconButton, waiting } from "./shell/controls.js";
import { fill } from "./shell/dom.js";
import { ignoreStrayClicks } from "./shell/double-click.js";
import { showFailure } from "./shell/router.js";
import { openSettings } from "./shell/settings-dialog.js";
import { overrideSettings } from "./shell/settings.js";
import { store } from "./shell/storage.js";

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const query = new URLSearchParams(location.search);
const options = {
  variant: query.get("variant") ?? undefined,
  size: query.has("size") ? Number(query.get("size")) : undefined,
  level: query.get("level") ?? undefined,
};
const hasOptions = !query.has("pm") && Object.values(options).some((value) => value !== undefined);

const games = new Latest(new AbortController().signal);

/**
 * @param {boolean} keepsSolved
 * @param {AbortSignal} signal
 */
async function chosenGame(keepsSolved, signal) {
  if (!hasOptions) return (await linkedGame(signal, { keepsSolved })) ?? dailyGame(today(), signal);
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
  const onward = hasOptions ? "New game" : query.has("pm") && "Play again";
  const result = onward ? [button(onward, () => start(false), { kind: "primary" })] : [];
  const save = await chosenGame(keepsSolved, signal);
  const { element, session } = await Player.open(save, signal, { header, result });
  session.addEventListener("solved", () => {
    const { fingerprint, seconds, mistakes, hints } = session.save;
    const score = scoreOf(session.save)?.total ?? null;
    parent.postMessage({ type: "ninefold:solved", fingerprint, seconds, mistakes, hints, score }, "*");
  });
  fill(main, element);
}

for (const name of ["theme", "symbols"].filter((each) => query.has(each))) {
  overrideSettings({ [name]: query.get(name) });
}
ignoreStrayClicks();
start(true);
