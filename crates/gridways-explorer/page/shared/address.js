// The address holds the view and its board, as `#tiles?board=...`, so that it can be shared.

import { query, Refusal } from "./api.js";

/** @import { Flags } from "./api.js" */

/** Browsers let a page rewrite its address about 100 times in 10 seconds: a burst, and then a trickle. */
const [WINDOW_MS, BURST, TRICKLE_MS] = [10_000, 40, 200];
const VERSION = 1;

/**
 * Each view's state, as a query string. The address bar may lag behind it.
 * @type {Record<string, string | undefined>}
 */
const latest = {};
/**
 * The same before a reload, which the address keeps for only one view.
 * @type {Record<string, string | undefined>}
 */
const earlier = history.state?.version === VERSION ? history.state.views : {};
let timer = 0;
/** @type {number[]} when the address was rewritten lately */
let rewrites = [];
/** The address as last read or written. Any other is a link that is yet to be opened. */
let known = "";

/** The view that the address names, and its flags unless the view has that state already. */
export function readAddress() {
  known = location.href;
  const [, name, given] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const view = name || "maze";
  const state = given || (latest[view] ?? earlier[view]);
  return { view, flags: state && state !== latest[view] ? new URLSearchParams(state) : undefined };
}

/**
 * Refuses a link with a flag that its view would pass over, and so answer another question.
 * @param {URLSearchParams} flags
 * @param {string[]} single
 * @param {string[]} lists those that may repeat
 */
export function checkNames(flags, single, lists = []) {
  for (const name of flags.keys()) {
    if (lists.includes(name)) continue;
    if (!single.includes(name)) throw new Refusal(`this view takes no '${name.slice(0, 32)}'`);
    if (flags.getAll(name).length > 1) throw new Refusal(`'${name}' is given more than once`);
  }
}

/**
 * The whole address of a view as it is now.
 * @param {string} view
 */
export const linkTo = (view) => new URL(`#${view}?${latest[view] ?? ""}`, location.href).href;

/**
 * Keeps a view's state in the address: at once, or in a stream of changes, soon.
 * @param {string} view
 * @param {Flags} flags
 */
export function remember(view, flags) {
  latest[view] = query(flags);
  rewrites = rewrites.filter((time) => time > performance.now() - WINDOW_MS);
  if (rewrites.length < BURST) rewrite();
  else timer ||= setTimeout(rewrite, TRICKLE_MS);
}

function rewrite() {
  clearTimeout(timer);
  timer = 0;
  const view = document.body.dataset.view ?? "";
  if (location.href !== known || !latest[view]) return;
  if (location.href === linkTo(view) && history.state) return;
  history.replaceState({ version: VERSION, views: { ...earlier, ...latest } }, "", linkTo(view));
  known = location.href;
  rewrites.push(performance.now());
}

// Back returns to the address as it was when a tab was clicked.
document.querySelector("nav")?.addEventListener("click", rewrite);
