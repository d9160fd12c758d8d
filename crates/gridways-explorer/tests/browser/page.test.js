import assert from "node:assert/strict";
import { eventually, follow, isInSight, PHONE, press, settled, shows, visit } from "./support.js";

const VIEWS = ["maze", "tiles", "walks"];
const boardOf = (page, view) => page.locator(`#${view}-view .board > *`).boundingBox();
const ground = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

visit(
  "each view fits a phone",
  "",
  async (page) => {
    for (const view of VIEWS) {
      await page.tap(`#tab-${view}`);
      await page.locator(`#${view}-view`).waitFor();
      await settled(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
      assert.ok((await boardOf(page, view)).height > 200, view);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);

visit("the board is large, and stays put as its command lines grow", "#walks", async (page) => {
  await settled(page);
  const before = await boardOf(page, "walks");
  assert.ok(before.height > 350);
  const blocks = Array.from({ length: 9 }, (_, col) => `&block=5,${col}`).join("");
  await page.goto(page.url().replace(/#.*/, `#walks?to=7,7${blocks}`));
  await shows(page, "#walks-commands", /--block 5,8/);
  assert.deepEqual(await boardOf(page, "walks"), before);
});

visit(
  "the theme follows the system until it is switched",
  "",
  async (page) => {
    await eventually(() => ground(page), "rgb(16, 19, 24)");
    await page.click("#theme");
    await page.reload();
    await eventually(() => ground(page), "rgb(243, 240, 232)");
  },
  { colorScheme: "dark" },
);

visit("Tab reaches every control", "", async (page) => {
  for (const view of VIEWS) {
    await page.click(`#tab-${view}`);
    await page.locator(`#${view}-view`).waitFor();
    await settled(page);
    const unreached = await page.evaluateHandle(() => {
      const controls = "main :is(button, input, select, summary, [tabindex])";
      // The arrow keys move within a group of radio buttons.
      const wanted = document.querySelectorAll(
        `${controls}:not(:disabled, [type=radio]:not(:checked))`,
      );
      const left = new Set([...wanted].filter((control) => control.checkVisibility()));
      addEventListener("focusin", ({ target }) => left.delete(target));
      return left;
    });
    const count = await unreached.evaluate((left) => left.size);
    assert.ok(count > 10);
    for (let press = 0; press < count + 6; press++) await page.keyboard.press("Tab");
    assert.deepEqual(await unreached.evaluate((left) => [...left].map((one) => one.outerHTML)), []);
  }
});

visit("a view is as it was left", "#walks?piece=king&steps=1", async (page) => {
  await shows(page, "#walks-count", "3");
  await page.click("#tab-tiles");
  await shows(page, "#tiles-left", "31");
  await page.click("#tab-walks");
  await eventually(() => page.url(), /#walks\?.*piece=king/);
});

visit(
  "a link that cannot be opened says so first",
  "#maze",
  async (page) => {
    for (const [link, words] of [
      ["#maze?size=9x9&open=cut", /damaged or cut off/],
      ["#maze?kept=elsewhere", /not kept in this browser/],
      ["#maze?moves=6&size=1x2&from=0,0&open=D", /'moves' is none of 4, 8/],
      ["#tiles?board=1+2+3/4", /row/],
      ["#walks?board=30x30", /1 to 26 cells/],
      ["#walks?board=infinite", /1 to 26 cells/],
      ["#walks?from=10,0", /'10,0' is not one cell of a 10x9 board/],
      ["#walks?steps=ten", /'ten' is not a number/],
      ["#walks?at-most", /takes no 'at-most'/],
      ["#tiles?v=2&board=1+2/3+0", /newer gridways \(link version 2\); upgrade/],
      ["#walks?v=&steps=1", /version is damaged/],
      ["#chess", /names no view/],
    ]) {
      await page.evaluate((hash) => [scrollTo(0, 400), location.assign(hash)], link);
      await shows(page, "#link-status .error", words);
      assert.ok(await isInSight(page, "#link-status .error"), link);
    }
    await follow(page, "#tiles?board=1+2+3/4");
    await shows(page, "#tiles-left", "31");
    assert.ok(await isInSight(page, "#link-status .error"));
    await press(page, "#link-dismiss");
    assert.ok(await page.isHidden("#link-dismiss"));
  },
  PHONE,
);

visit(
  "on a phone, what is played is in sight with its buttons",
  "#maze",
  async (page) => {
    await settled(page);
    await press(page, ".search:has-text('Jump points')");
    for (const part of ["#maze-canvas", "#maze-player", "#maze-searches"]) {
      await eventually(() => isInSight(page, part), true);
    }
    await press(page, "#tab-tiles");
    await shows(page, "#tiles-left", "31");
    await press(page, "#tiles-player [aria-label=Play]");
    for (const part of ["#tiles-tray", "#tiles-player"])
      assert.ok(await isInSight(page, part), part);
  },
  PHONE,
);

visit("an answer does not move a button that is being pressed", "#walks", async (page) => {
  await shows(page, "#walks-path", /→/);
  await settled(page);
  await page.hover("#walks-again");
  await page.mouse.down();
  // Its count takes three lines more, which push the cards below it down.
  await page.fill("#walks-steps", "150");
  await page.waitForTimeout(350);
  await page.mouse.up();
  await shows(page, "#walks-commands", /--seed 2/);
});
