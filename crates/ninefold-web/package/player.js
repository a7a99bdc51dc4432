// `<ninefold-player>`: the web app's player in a frame of its own, so that its styles and the page's stay apart.

import { engine } from "./binding/browser.js";

const PAGE = `<!doctype html><html lang="en"><title>Sudoku</title><body class="embedded"><main id="main"></main>`;
const STYLE = `:host { display: block; height: 640px } :host([hidden]) { display: none }
iframe { display: block; width: 100%; height: 100%; border: 0 }`;

/** Its attributes choose the puzzle and the look. It fires `solved`, whose `detail` is the result. */
export class NinefoldPlayer extends HTMLElement {
  static observedAttributes = ["puzzle", "variant", "size", "level", "theme", "symbols"];

  #root = this.attachShadow({ mode: "open" });
  #isStale = false;

  connectedCallback() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.#root.replaceChildren();
  }

  /** Attributes that are set together start one game. */
  attributeChangedCallback() {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => {
      this.#isStale = false;
      if (this.isConnected) this.#root.replaceChildren(this.#frame());
    });
  }

  #frame() {
    const frame = Object.assign(document.createElement("iframe"), { title: "Sudoku", srcdoc: PAGE });
    const parameters = new URLSearchParams([...this.attributes].map(({ name, value }) => [name, value]));
    const onSolved = (/** @type {object} */ detail) =>
      this.dispatchEvent(new CustomEvent("solved", { detail, bubbles: true, composed: true }));
    frame.onload = () => {
      const page = /** @type {Document} */ (frame.contentDocument);
      Object.assign(page, { ninefold: { engine, parameters, onSolved } });
      const href = new URL("./frame.css", import.meta.url).href;
      const src = new URL("./frame.js", import.meta.url).href;
      page.head.append(
        Object.assign(page.createElement("link"), { rel: "stylesheet", href }),
        Object.assign(page.createElement("script"), { type: "module", src }),
      );
    };
    return frame;
  }
}

if (!customElements.get("ninefold-player")) customElements.define("ninefold-player", NinefoldPlayer);
