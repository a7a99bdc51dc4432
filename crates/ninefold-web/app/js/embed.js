// The bare player, for a frame in another page. docs/web.md lists its query parameters.

import { scoreOf } from "./game/score.js";
import { today } from "./game/time.js";
import { dailyGame, generatedGame, linkedGame } from "./play/puzzle-sources.js";
import { Player } from "./play/player.js";
import { button, iconButton, waiting } from "./shell/controls.js";
import { fill } from "./shell/dom.js";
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

/** @param {AbortSignal} signal */
async function chosenGame(signal) {
  if (!hasOptions) return (await linkedGame(signal)) ?? dailyGame(today(), signal);
  // The id is made of the options, so the frame finds its game again whatever page it is on.
  const id = `frame-${Object.values(options)
    .join("-")
    .replace(/[^\w-]/g, "_")}`;
  const begun = store.list().saves.find((save) => save.id.startsWith(`${id}-`) && !save.finished);
  if (begun) return begun;
  const save = await generatedGame(options, signal);
  const renamed = { ...save, id: `${id}-${save.id}` };
  store.put(renamed);
  store.remove(save.id);
  return renamed;
}

async function start() {
  const { signal } = new AbortController();
  const header = [iconButton("settings", "Settings", openSettings)];
  const result = hasOptions
    ? [button("New game", () => location.reload(), { icon: "plus", kind: "primary" })]
    : [];
  const { element, session } = await Player.open(await chosenGame(signal), signal, { header, result });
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
fill(main, waiting("Opening the puzzle…"));
start().catch((error) => showFailure(main, error));
