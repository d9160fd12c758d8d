// The address holds the view and its board, as `#tiles?board=...`, so that it can be shared.

import { query, Refusal } from "./api.js";

/** @import { Flags } from "./api.js" */

/**
 * Browsers let a page rewrite its address about 100 times in 10 seconds. So the first 40 rewrites in
 * that time happen at once, and later ones at most every 200 ms.
 */
const [WINDOW_MS, BURST, DELAY_MS] = [10_000, 40, 200];
/** The version of what this page keeps in `history.state`. */
const VERSION = 1;
/** The version of its links, which they give as `v`. A link with no version has version 1. */
const LINK_VERSION = 1;

/**
 * Each view's state, as a query string. The address bar may lag behind it.
 * @type {Record<string, string | undefined>}
 */
const latest = {};
/**
 * Each view's state before a reload. It comes from the history, since the address holds only one view.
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
 * Takes the version out of a link's flags, and refuses a link that this page may misread.
 * @param {URLSearchParams} flags
 */
export function withoutVersion(flags) {
  const version = flags.get("v") ?? "1";
  if (!/^[1-9]\d{0,5}$/.test(version)) throw new Refusal("its version is damaged; copy it again");
  if (Number(version) > LINK_VERSION) {
    throw new Refusal(
      `it is from a newer gridways (link version ${version}); upgrade gridways to open it`,
    );
  }
  flags.delete("v");
  return flags;
}

/**
 * Refuses a link with a flag that its view does not know, since ignoring it would change the question.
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
 * Keeps a view's state in the address: at once, or with a short delay during a stream of changes.
 * @param {string} view
 * @param {Flags} flags
 */
export function remember(view, flags) {
  latest[view] = query({ v: LINK_VERSION, ...flags });
  rewrites = rewrites.filter((time) => time > performance.now() - WINDOW_MS);
  if (rewrites.length < BURST) rewrite();
  else timer ||= setTimeout(rewrite, DELAY_MS);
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
