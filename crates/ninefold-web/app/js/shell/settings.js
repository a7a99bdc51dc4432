// The player's preferences. Each has a storage key of its own, and every open tab follows a change.

import { storage } from "./storage.js";

const PREFIX = "ninefold.setting.";

const DEFAULTS = {
  theme: "auto",
  symbols: "digits",
  peers: true,
  equal: true,
  conflicts: true,
  mistakes: false,
  tidy: true,
  timer: true,
  combinations: true,
  variant: "classic",
  mix: "classic",
  size: 9,
  level: "easy",
  /** The codes of the lessons that are learnt, with spaces between. */
  learnt: "",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };
const changes = new EventTarget();

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function changeSetting(name, value) {
  try {
    storage?.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The store reports full storage. The setting still holds for this page.
  }
  overrideSettings({ [name]: value });
}

/**
 * Changes settings for this page alone.
 * @param {Partial<Settings>} values
 */
export function overrideSettings(values) {
  Object.assign(settings, values);
  document.documentElement.dataset.theme = settings.theme;
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function onSettingsChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** @param {[string, unknown]} setting A name and its default. */
function load([name, usual]) {
  try {
    const value = JSON.parse(storage?.getItem(PREFIX + name) ?? "null");
    overrideSettings({ [name]: typeof value === typeof usual ? value : usual });
  } catch {
    overrideSettings({ [name]: usual });
  }
}

Object.entries(DEFAULTS).forEach(load);
addEventListener("storage", ({ key }) =>
  Object.entries(DEFAULTS)
    .filter(([name]) => key === PREFIX + name)
    .forEach(load),
);
