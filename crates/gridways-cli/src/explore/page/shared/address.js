// The address holds the view and its board, as `#tiles?board=...`, so that it can be shared.

import { query } from "./api.js";

/** @import { Flags } from "./api.js" */

/** Browsers refuse to have the address rewritten many times a second. */
const INTERVAL_MS = 120;

/** @type {Map<string, string>} */
const latest = new Map();
let timer = 0;

export function readAddress() {
  const [, view, flags] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view, flags: new URLSearchParams(flags) };
}

/**
 * Keeps a view's state in the address.
 * @param {string} view
 * @param {Flags} flags
 */
export function remember(view, flags) {
  const state = query(flags);
  latest.set(view, `#${view}${state && `?${state}`}`);
  if (timer) return;
  timer = setTimeout(() => {
    timer = 0;
    const address = latest.get(document.body.dataset.view ?? "");
    if (address && address !== location.hash) history.replaceState(null, "", address);
  }, INTERVAL_MS);
}
