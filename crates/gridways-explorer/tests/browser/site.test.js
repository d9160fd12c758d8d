// The static site, when its downloads fail.

import assert from "node:assert/strict";
import { SITE } from "./launch.js";
import { eventually, isInSight, press, ready, settled, shows, type, visit } from "./support.js";

const options = (before) => ({
  before,
  tolerates: /Failed to load resource/,
  skips: !SITE && "only for the static site",
});
const WASM = "**/*.wasm";

for (const [link, selector, answer] of [
  ["#walks?v=1&board=8x8&piece=king&from=0,0&to=any&steps=1", "#walks-count", "3"],
  ["#tiles?v=1&board=1+2+3/0+5+6/4+7+8", "#tiles-left", "3"],
]) {
  visit(
    `${link} outlasts a failed download`,
    link,
    async (page) => {
      await shows(page, "#loading-text", /download of the solver failed/);
      await page.reload();
      await shows(page, "#loading-text", /download of the solver failed/);
      assert.equal(new URL(page.url()).hash, link);
      await page.unroute(WASM);
      await press(page, "#loading-retry");
      await shows(page, selector, answer);
      assert.ok(await page.isHidden("#loading"));
    },
    options((page) => page.route(WASM, (route) => route.abort())),
  );
}

visit(
  "a stalled download shows in place of the board, takes no typing, and times out",
  "#walks?piece=king&steps=1",
  async (page) => {
    await shows(page, "#loading-text", /^Loading the solver: 0\.0 MB/);
    assert.ok(await isInSight(page, "#loading"));
    await eventually(
      () => page.locator("#walks-view .board").evaluate((it) => getComputedStyle(it).opacity),
      "0",
    );
    await page.locator("#walks-steps").evaluate((field) => field.focus());
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await page.clock.fastForward(21_000);
    await shows(page, "#loading-text", /stalled for 20 seconds/);
    await page.unroute(WASM);
    await press(page, "#loading-retry");
    await shows(page, "#walks-count", "3");
  },
  options((page) => Promise.all([page.clock.install(), page.route(WASM, () => {})])),
);

visit(
  "a page that has loaded needs no network, however many questions are cancelled",
  "#walks?board=26x26&piece=knight&steps=1",
  async (page) => {
    await ready(page);
    await settled(page);
    await page.route(/^http/, (route) => route.abort());
    for (let cancelled = 0; cancelled < 5; cancelled++) {
      await type(page, "#walks-steps", "5e6");
      await page.locator("#walks-status progress").waitFor();
      await type(page, "#walks-steps", "1");
      await shows(page, "#walks-count", "2");
      await settled(page);
    }
  },
  options(() => {}),
);
