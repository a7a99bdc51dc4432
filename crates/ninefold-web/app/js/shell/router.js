// Shows the page that the address names. Routes live after the `#`, so the site works under any base path
// on any host: `#/play/abc` is the page `play` with the path `["abc"]`.

import { fill, h } from "./dom.js";
import { messageOf } from "./notices.js";

/**
 * What a page's `show` receives. `signal` is aborted when the user leaves: pass it to every engine call
 * and every listener outside `root`.
 * @typedef {{ root: HTMLElement, path: string[], signal: AbortSignal }} Visit
 */

/**
 * @typedef {object} Page
 * @property {string} name
 * @property {string} label
 * @property {() => Promise<{ show: (visit: Visit) => unknown }>} load
 * @property {boolean} [isUnlisted] Other pages lead to it, and the navigation does not.
 */

/**
 * @param {Page[]} pages In the order of the navigation. The first is the home page.
 * @param {HTMLElement} nav
 * @param {HTMLElement} main
 * @returns {Promise<void>} Settles when the first page is shown.
 */
export function startRouter(pages, nav, main) {
  let current = new AbortController();
  const visit = async () => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const [name, ...path] = location.hash.split("/").slice(1);
    const page = pages.find((each) => each.name === name) ?? pages[0];
    const link = (/** @type {Page} */ each) =>
      h("a", { href: `#/${each.name}`, "aria-current": each === page && "page" }, each.label);
    const root = h("div", { class: `page ${page.name}-page` });
    fill(nav, pages.filter((each) => !each.isUnlisted).map(link));
    fill(main, root);
    setTitle(page.label);
    scrollTo(0, 0);
    try {
      const { show } = await page.load();
      if (!signal.aborted) await show({ root, path, signal });
    } catch (error) {
      showFailure(root, error);
    }
  };
  addEventListener("hashchange", () => {
    main.focus({ preventScroll: true });
    visit();
  });
  return visit();
}

/**
 * Goes to a route such as `play/abc`, afresh if it is the present one.
 * @param {string} route
 */
export function go(route) {
  if (location.hash === `#/${route}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = `/${route}`;
}

/**
 * Puts a route in the address bar without visiting it, and drops the query.
 * @param {string} route
 */
export function showRoute(route) {
  history.replaceState(null, "", `${location.pathname}#/${route}`);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ninefold`;
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 * @param {...HTMLElement} actions
 */
export function showFailure(root, error, ...actions) {
  const message = messageOf(error);
  if (!message) return;
  const words = [h("h1", {}, "That did not open"), h("p", { role: "alert" }, message)];
  fill(root, h("div", { class: "card failure" }, words, actions));
}
