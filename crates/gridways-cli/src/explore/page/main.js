// Shows the view that the address names.

import * as maze from "./maze/view.js";
import { readAddress } from "./shared/address.js";
import { copies } from "./shared/commands.js";
import { element } from "./shared/dom.js";
import { startTheme } from "./shared/theme.js";
import * as tiles from "./tiles/view.js";
import * as walks from "./walks/view.js";

/**
 * @typedef {object} View
 * @property {(flags: URLSearchParams) => void} enter given no flags, it goes on where it was
 * @property {() => void} leave
 */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ maze, tiles, walks }));

function route() {
  const { view, flags } = readAddress();
  const shown = VIEWS.has(view) ? view : "maze";
  VIEWS.get(document.body.dataset.view ?? "")?.leave();
  document.body.dataset.view = shown;
  document.title = `${element(`tab-${shown}`).textContent} · gridways`;
  for (const name of VIEWS.keys()) {
    element(`${name}-view`).hidden = name !== shown;
    element(`tab-${name}`).ariaCurrent = name === shown ? "page" : null;
  }
  VIEWS.get(shown)?.enter(flags);
}

startTheme();
for (const name of VIEWS.keys()) copies(element(`${name}-link`), () => location.href);
addEventListener("hashchange", route);
route();
