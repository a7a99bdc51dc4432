// The script of embed.html.

import { showBarePlayer } from "./bare-player.js";
import { linkedGame } from "./play/puzzle-sources.js";

const query = new URLSearchParams(location.search);

showBarePlayer(query, query.has("pm") ? linkedGame : null, (result) =>
  parent.postMessage({ type: "ninefold:solved", ...result }, "*"),
);
