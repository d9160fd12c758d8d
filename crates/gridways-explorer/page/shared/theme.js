// Light and dark, and the colours of what is drawn by script. The style sheet defines them.

import { onClick } from "./dom.js";

/** @typedef {[number, number, number]} Rgb */

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, string>} */
const known = new Map();

/** @param {boolean} dark */
function setTheme(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  known.clear();
  for (const listener of listeners) listener();
}

export function startTheme() {
  const follow = () => setTheme((localStorage.theme ?? (system.matches && "dark")) === "dark");
  system.addEventListener("change", follow);
  onClick("theme", () => {
    const dark = root.dataset.theme !== "dark";
    if (dark === system.matches) localStorage.removeItem("theme");
    else localStorage.theme = dark ? "dark" : "light";
    follow();
  });
  follow();
}

/** @param {() => void} listener */
export function onTheme(listener) {
  listeners.push(listener);
}

/**
 * The colour `--name`, as `#rrggbb`.
 * @param {string} name
 */
export function colour(name) {
  const value = known.get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  known.set(name, value);
  return value;
}

/**
 * @param {string} name
 * @returns {Rgb}
 */
export function rgb(name) {
  const value = Number.parseInt(colour(name).slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/**
 * @param {Rgb} from
 * @param {Rgb} to
 * @param {number} share
 * @returns {Rgb}
 */
export function mix(from, to, share) {
  /** @param {number} at */
  const channel = (at) => Math.round(from[at] + (to[at] - from[at]) * share);
  return [channel(0), channel(1), channel(2)];
}

/**
 * Black or white, whichever is easier to read on this background.
 * @param {Rgb} ground
 */
export const inkOn = ([red, green, blue]) =>
  3 * red + 6 * green + blue > 1200 ? "#14171d" : "#ffffff";

/**
 * The colour for a value from 0 to 1. Its lightness alone shows the value, for colour-blind users.
 * @param {number} share
 */
export function heat(share) {
  const stop = Math.min(3, Math.floor(share * 4));
  return mix(rgb(`heat-${stop}`), rgb(`heat-${stop + 1}`), share * 4 - stop);
}
