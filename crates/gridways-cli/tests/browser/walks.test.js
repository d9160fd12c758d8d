import assert from "node:assert/strict";
import { cancellation } from "./launch.js";
import { eventually, runCommands, save, settled, shows, visit } from "./support.js";

async function clickCell(page, row, col) {
  const { x, y } = await page
    .locator("#walks-picture")
    .evaluate(
      (svg, [row, col]) =>
        new DOMPoint(col * 60, row * 60).matrixTransform(svg.getScreenCTM()).toJSON(),
      [row, col],
    );
  await page.mouse.click(x, y);
}

async function type(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

visit("the horse has 515,813 ways, as the command lines say", "#walks", async (page) => {
  await shows(page, "#walks-count", "515,813");
  await shows(page, "#walks-picture", /楚.河.*7,7: 515,813/);
  await settled(page);
  const [count, sample, recurrence] = await runCommands(page, "walks");
  assert.equal(count.count, "515813");
  await shows(page, "#walks-path", sample.path.join(" → "));
  await shows(page, "#walks-order", `order ${recurrence.order}`);
  await shows(page, "#walks-recurrence", /^a\(k\) = \d+·a\(k−2\)/);
  await page.click("#walks-again");
  await eventually(
    async () => (await page.textContent("#walks-path")) === sample.path.join(" → "),
    false,
  );
});

visit("an obstacle blocks the horse's leg but not the knight", "#walks", async (page) => {
  await page.fill("#walks-slider", "1");
  await shows(page, "#walks-count", "0");
  await clickCell(page, 2, 1);
  await shows(page, "#walks-count", "1");
  await page.check("[name=walks-tool][value=obstacle]");
  await clickCell(page, 1, 0);
  await shows(page, "#walks-count", "0");
  await shows(page, "#walks-path", "There is none.");
  await page.selectOption("#walks-piece", "knight");
  await shows(page, "#walks-count", "1");
  await eventually(() => page.url(), /piece=knight.*block=1,0/);
  await page.reload();
  await shows(page, "#walks-caption", "walk of 1 move from 0,0 to 2,1");
});

visit("the keyboard places marks", "#walks?board=8x8&piece=king&steps=1", async (page) => {
  await shows(page, "#walks-count", "3");
  await page.focus("#walks-picture");
  for (const key of ["ArrowDown", "ArrowRight", "s"]) await page.keyboard.press(key);
  await shows(page, "#walks-count", "8");
  for (const key of ["ArrowRight", "o"]) await page.keyboard.press(key);
  await shows(page, "#walks-count", "7");
  await page.selectOption("#walks-board", "");
  await type(page, "#walks-rows", "2");
  await shows(page, "#walks-count", "4");
});

visit("every piece on the list is one that the library knows", "#walks?steps=2", async (page) => {
  for (const piece of await page.locator("#walks-piece option:not([value])").allTextContents()) {
    await page.selectOption("#walks-piece", piece);
    await settled(page);
    await shows(page, "#walks-count", /^[1-9]/);
  }
});

visit("a quintillion moves are counted under a modulus", "#walks", async (page) => {
  await type(page, "#walks-mod", "998244353");
  await type(page, "#walks-steps", "10^18");
  await shows(page, "#walks-count", "828,306,413");
  assert.equal((await runCommands(page, "walks"))[0].count, "828306413");
});

visit("a slow question shows progress, and the next one cancels it", "#walks", async (page) => {
  await shows(page, "#walks-count", "515,813");
  // Its count has 24 million digits.
  await type(page, "#walks-steps", "3e7");
  await page.locator("#walks-status progress").waitFor();
  const hungUp = cancellation(page, "3e7");
  await type(page, "#walks-steps", "8");
  await hungUp;
  await shows(page, "#walks-caption", /^walks of 8 moves/);
  assert.ok(await page.isHidden("#walks-status progress"));
});

visit(
  "a bad piece is refused, and stays text in the picture",
  "#walks?piece=<b>x",
  async (page) => {
    await shows(page, "#walks-status .error", /<b>x/);
    const picture = `${await save(page, "#walks-svg")}`;
    assert.match(picture, /^<svg xmlns=.*&lt;b&gt;x/);
    assert.doesNotMatch(picture, /<b>/);
    assert.equal(await page.locator("b").count(), 0);
  },
);
