// Shows the view that the address names.

import * as maze from "./maze/view.js";
import { linkTo, readAddress, withoutVersion } from "./shared/address.js";
import { load, Refusal, Unavailable } from "./shared/api.js";
import { copies } from "./shared/commands.js";
import { element, onClick } from "./shared/dom.js";
import { Inquiry } from "./shared/inquiry.js";
import { beginLoading, endLoading, showDownload, showFailure } from "./shared/loading.js";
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
 * @property {() => Promise<unknown>} [checked] settles once what was typed is in the address, or is refused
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
  beginLoading(shown);
  opening.run(async (ask) => {
    const enter = () => {
      endLoading(shown);
      VIEWS.get(shown)?.enter();
    };
    try {
      await ask.wait(
        load(showDownload).catch(({ message }) => Promise.reject(new Unavailable(message))),
      );
      if (view !== shown) throw new Refusal("it names no view; use #maze, #tiles or #walks");
      if (flags) await VIEWS.get(shown)?.open(withoutVersion(flags), ask);
      enter();
    } catch (thrown) {
      // The view is not entered, so the address keeps the link for Retry or a reload.
      if (thrown instanceof Unavailable) return showFailure(thrown.message);
      if (!(thrown instanceof Refusal)) throw thrown;
      enter();
      scrollTo(0, 0);
      throw new Refusal(`This link was not opened: ${thrown.message}. Another board is shown.`);
    }
  });
}

element("not-started").remove();
startTheme();
for (const [name, view] of VIEWS) {
  copies(element(`${name}-link`), async () => {
    await view.checked?.();
    return linkTo(name);
  });
}
onClick("link-dismiss", () => opening.cancel());
onClick("loading-retry", route);
addEventListener("hashchange", route);
route();
