// The Play page: `#/play/ID` is a saved game, `#/play/daily` today's, and `#/play` the latest.

import { today } from "../game/time.js";
import { titleOf } from "../game/titles.js";
import { offerBackup } from "../games/transfer.js";
import { button, waiting } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { onPasteOrDrop } from "../shell/paste.js";
import { go, setTitle, showFailure, showRoute } from "../shell/router.js";
import { store } from "../shell/storage.js";
import { dailyGame, linkedGame, starterGame } from "./puzzle-sources.js";
import { openNewGame, openPuzzle, startGame } from "./new-game.js";
import { Player } from "./player.js";
import { sharePuzzle } from "./share.js";

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ root, path: [id], signal }) {
  const newGame = () => button("New game", openNewGame, { icon: "plus", kind: "primary" });
  onPasteOrDrop(openPuzzle, signal);
  fill(root, waiting("Opening the puzzle…"));
  try {
    const save = await gameAt(id, signal);
    showRoute(`play/${save.id}`);
    setTitle(titleOf(save));
    const share = () => sharePuzzle(save.puzzle, signal).catch(report);
    const footer = [button("Share", share, { icon: "link", kind: "quiet" })];
    const last = h("div", { class: "slot" });
    const extras = { header: [newGame()], footer, result: afterwards(save), last };
    const { element, session } = await Player.open(save, signal, extras);
    session.addEventListener("change", () => {
      if (!last.firstChild && (session.game.canUndo || session.save.finished)) offerBackup(last);
    });
    fill(root, element);
  } catch (error) {
    // Leaves a bad link behind, so that Play does not meet it again.
    if (!signal.aborted) showRoute(id ? `play/${id}` : "play");
    showFailure(
      root,
      error,
      ...(id === "daily" ? [button("Try again", () => go("play/daily"))] : []),
      newGame(),
    );
  }
}

/**
 * What to offer with the score. A generated puzzle records the request that made it.
 * @param {import("../game/save.js").Save} save
 */
function afterwards({ puzzle }) {
  const { request } = Object(puzzle.meta?.generator);
  const another = request ? [button("Another like it", () => startGame(request), { kind: "primary" })] : [];
  return [...another, button("Statistics", () => go("games"))];
}

/**
 * @param {string | undefined} id
 * @param {AbortSignal} signal
 */
async function gameAt(id, signal) {
  if (id === "daily") return dailyGame(today(), signal);
  if (id) {
    const save = store.load(id);
    if (save) return save;
    throw new Error(
      "This browser has no such game that it can read. To send a puzzle to someone, use Share.",
    );
  }
  const { saves } = store.list();
  const latest = saves.find((save) => !save.finished) ?? saves[0];
  return (await linkedGame(signal)) ?? latest ?? starterGame(signal);
}
