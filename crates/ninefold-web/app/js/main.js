// The app. To add a page, write a module that exports `show(visit)`, list it here, and link its style
// sheet in index.html.

import { iconButton } from "./shell/controls.js";
import { ignoreStrayClicks } from "./shell/double-click.js";
import { report } from "./shell/notices.js";
import { workOffline } from "./shell/offline.js";
import { startRouter } from "./shell/router.js";
import { openSettings } from "./shell/settings-dialog.js";
import { reportUnreadable } from "./shell/storage.js";

/** @type {import("./shell/router.js").Page[]} */
const PAGES = [
  { name: "play", label: "Play", load: () => import("./play/page.js") },
  { name: "learn", label: "Learn", load: () => import("./learn/page.js") },
  { name: "inspect", label: "Inspect", load: () => import("./inspect/page.js") },
  { name: "games", label: "Games", load: () => import("./games/page.js") },
  { name: "scan", label: "Scan", load: () => import("./scan/page.js"), isUnlisted: true },
];

const [bar, nav, main] = ["bar", "nav", "main"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

addEventListener("unhandledrejection", ({ reason }) => report(reason));
ignoreStrayClicks();
bar.append(iconButton("settings", "Settings", openSettings));
// The rest of the site is fetched only once the first game is open.
startRouter(PAGES, nav, main).then(workOffline);
reportUnreadable();
