import assert from "node:assert/strict";
import { eventually, settled, shows, visit } from "./support.js";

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
