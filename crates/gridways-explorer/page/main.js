// Shows the view that the address names.

import * as maze from "./maze/view.js";
import { linkTo, readAddress, withoutVersion } from "./shared/address.js";
import { Refusal } from "./shared/api.js";
import { copies } from "./shared/commands.js";
import { element, onClick } from "./shared/dom.js";
import { Inquiry } from "./shared/inquiry.js";
import { startTheme } from "./shared/theme.js";
import * as tiles from "./tiles/view.js";
import * as walks from "./walks/view.js";

/** @import { Asker } from "./shared/inquiry.js" */

/**
 * @typedef {object} View
 * @property {(flags: URLSearchParams, ask: Asker) => Promise<void>} open loads a link's
 *   state, or throws a `Refusal` and changes nothing
 * @property {() => void} enter shows its state
 * @property {() => void} leave
 */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ maze, tiles, walks }));
const opening = new Inquiry("link-status");

/** @param {string} shown */
function reveal(shown) {
  VIEWS.get(document.body.dataset.view ?? "")?.leave();
  document.body.dataset.view = shown;
  document.title = `${element(`tab-${shown}`).textContent} · gridways`;
  for (const name of VIEWS.keys()) {
    element(`${name}-view`).hidden = name !== shown;
    element(`tab-${name}`).ariaCurrent = name === shown ? "page" : null;
  }
}

function route() {
  const { view, flags } = readAddress();
  const shown = VIEWS.has(view) ? view : "maze";
  reveal(shown);
  opening.run(async (ask) => {
    try {
      if (view !== shown) throw new Refusal("it names no view; use #maze, #tiles or #walks");
      if (flags) await VIEWS.get(shown)?.open(withoutVersion(flags), ask);
      VIEWS.get(shown)?.enter();
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      VIEWS.get(shown)?.enter();
      scrollTo(0, 0);
      throw new Refusal(`This link was not opened: ${thrown.message}. Another board is shown.`);
    }
  });
}

startTheme();
for (const name of VIEWS.keys()) copies(element(`${name}-link`), () => linkTo(name));
onClick("link-dismiss", () => opening.cancel());
addEventListener("hashchange", route);
route();
