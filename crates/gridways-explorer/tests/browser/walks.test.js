import assert from "node:assert/strict";
import { cancellation } from "./launch.js";
import {
  CLIPBOARD,
  copy,
  eventually,
  follow,
  press,
  runCommands,
  save,
  settled,
  shows,
  type,
  visit,
} from "./support.js";

async function clickCell(page, row, col) {
  const { x, y } = await page
    .locator("#walks-picture")
    .evaluate(
      (svg, [row, col]) =>
        new DOMPoint(col * 60, row * 60).matrixTransform(svg.getScreenCTM()).toJSON(),
      [row, col],
    );
  await press(page, [x, y]);
}

visit("the horse has 515,813 ways, as the command lines say", "#walks", async (page) => {
  await shows(page, "#walks-count", "515,813");
  await shows(page, "#walks-picture", /楚.河.*7,7, target: 515,813 walks/);
  await settled(page);
  const [count, sample, recurrence] = await runCommands(page, "walks");
  assert.equal(count.count, "515813");
  await shows(page, "#walks-path", sample.path.join(" → "));
  await shows(page, "#walks-order", `order ${recurrence.order}`);
  await shows(page, "#walks-recurrence", /^a\(k\) = \d+·a\(k−2\)/);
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
  await page.goto(new URL("#walks?board=26x26&piece=knight&steps=1", page.url()).href);
  await shows(page, "#walks-count", "2");
  // Its count has over four million digits.
  await type(page, "#walks-steps", "5e6");
  await page.locator("#walks-status progress").waitFor();
  const hungUp = cancellation(page, "5e6");
  await type(page, "#walks-steps", "8");
  await hungUp;
  await shows(page, "#walks-caption", /^walks of 8 moves/);
  assert.ok(await page.isHidden("#walks-status progress"));
});

visit("a bad piece is refused, and stays text in the picture", "#walks", async (page) => {
  await page.selectOption("#walks-piece", "");
  await type(page, "#walks-betza", "<b>x");
  await shows(page, "#walks-status .error", /<b>x/);
  const picture = `${await save(page, "#walks-svg")}`;
  assert.match(picture, /^<svg xmlns=.*&lt;b&gt;x/);
  assert.doesNotMatch(picture, /<b>/);
  assert.equal(await page.locator("b").count(), 0);
});

visit("no click is lost while answers redraw the board", "#walks", async (page) => {
  await settled(page);
  await press(page, "[name=walks-tool][value=obstacle]");
  await type(page, "#walks-steps", "12");
  for (const col of [2, 3, 4, 5]) await clickCell(page, 4, col);
  await shows(
    page,
    "#walks-commands",
    /--block 4,2 --block 4,3 --block 4,4 --block 4,5 --steps 12/,
  );
  // However slow the machine, this redraws the board between a press and its release.
  await page.mouse.down();
  await page.evaluate(() => document.getElementById("theme").click());
  await page.mouse.up();
  await shows(page, "#walks-commands", /--block 4,4 --steps/);
});

visit(
  "what is copied at once is what was just typed",
  "#walks",
  async (page) => {
    await shows(page, "#walks-count", "515,813");
    await type(page, "#walks-mod", "1000");
    assert.match(await copy(page, "#walks-link"), /&mod=1000$/);
    await type(page, "#walks-mod", "998244353");
    await type(page, "#walks-steps", "10^18");
    assert.equal(await copy(page, "#walks-copy"), "828306413");
  },
  CLIPBOARD,
);

visit("2^4 moves are 16 moves", "#walks?to=7,7&steps=16", async (page) => {
  const parts = ["#walks-caption", "#walks-path", "#walks-picture"];
  const shown = () => Promise.all(parts.map((part) => page.textContent(part)));
  await shows(page, "#walks-path", /→/);
  await settled(page);
  const expected = await shown();
  await type(page, "#walks-steps", "2^4");
  await shows(page, "#walks-commands", /2\^4/);
  await settled(page);
  assert.deepEqual(await shown(), expected);
});

visit(
  "a board is the one asked for, or there is no answer",
  "#walks?from=a1&block=7,7",
  async (page) => {
    await shows(page, "#walks-caption", "walks of 10 moves from 9,0 to any cell");
    await page.selectOption("#walks-board", "");
    await type(page, "#walks-rows", "30");
    await shows(page, "#walks-status .error", /1 to 26 cells on a side/);
    await shows(page, "#walks-count", "–");
    await type(page, "#walks-rows", "12");
    await shows(page, "#walks-caption", "walks of 10 moves from 9,0 to any cell");
    await shows(page, "#walks-commands", /--board 12x9 .*--block 7,7/);
  },
);

visit(
  "a link holds the walk on show",
  "#walks",
  async (page) => {
    await shows(page, "#walks-path", /→/);
    const first = await page.textContent("#walks-path");
    await press(page, "#walks-again");
    await settled(page);
    const second = await page.textContent("#walks-path");
    assert.notEqual(second, first);
    await follow(page, await copy(page, "#walks-link"));
    await shows(page, "#walks-path", second);
  },
  CLIPBOARD,
);

visit("a screen reader hears no count that is not known", "#walks?steps=2", async (page) => {
  await shows(page, "#walks-count", /\d/);
  await page.focus("#walks-picture");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#spoken", "0,1: 0 walks");
  await page.keyboard.press("o");
  await shows(page, "#spoken", "0,1: obstacle");
  await type(page, "#walks-steps", "2000");
  await page.focus("#walks-picture");
  await page.keyboard.press("ArrowDown");
  await settled(page);
  await shows(page, "#spoken", "1,0: not counted");
});

visit("self-avoiding walks are counted, shaded and drawn", "#walks", async (page) => {
  await page.selectOption("#walks-kind", "self-avoiding");
  await shows(page, "#walks-count", "120,981");
  await shows(page, "#walks-picture", /7,7, target: 120,981 walks/);
  await settled(page);
  const [count, { path }] = await runCommands(page, "walks");
  assert.deepEqual([count.count, new Set(path.map(String)).size], ["120981", 11]);
  await shows(page, "#walks-path", path.join(" → "));
  await page.goto(new URL("#walks?board=5x5&piece=wazir&to=4,4&self-avoiding", page.url()).href);
  await shows(page, "#walks-count", "8,512");
  await shows(page, "#walks-caption", "self-avoiding walks of any length from 0,0 to 4,4");
});

visit("a tour is drawn move by move", "#walks?board=5x5&piece=knight&tour", async (page) => {
  const points = async () => {
    const line = await page.locator("#walks-picture polyline").first().getAttribute("points");
    return line.split(" ").length;
  };
  await shows(page, "#walks-count", "304");
  assert.equal(await points(), 25);
  await press(page, "#walks-player [aria-label='Step back']");
  assert.equal(await points(), 24);
  await page.selectOption("#walks-kind", "closed");
  await shows(page, "#walks-count", "0");
  await shows(page, "#walks-path", "There is none.");
  await page.selectOption("#walks-board", "8x8");
  await shows(page, "#walks-count", "At least 1");
  assert.equal(await points(), 65);
  await page.reload();
  await shows(page, "#walks-player .count", "64 / 64");
});

visit(
  "walks of any length are in the menu, and their counts can be read",
  "#walks?board=5x5&piece=wazir&to=4,4",
  async (page) => {
    await page.selectOption("#walks-kind", { label: "Self-avoiding, of any length" });
    await shows(page, "#walks-count", "8,512");
    await settled(page);
    assert.ok(await page.isHidden("#walks-steps"));
    // Each number lies on a plate, which is drawn after the walk's line.
    const plates = page.locator("#walks-picture svg ~ rect[rx='6']");
    const fills = await plates.evaluateAll((all) => all.map((plate) => plate.getAttribute("fill")));
    assert.equal(fills.length, 25);
    for (const end of ["rgb(253,240,170)", "rgb(85,65,165)"])
      assert.ok(fills.slice(1).includes(end));
  },
);

visit(
  "a picture saved during play has the whole tour",
  "#walks?board=8x8&piece=knight&tour",
  async (page) => {
    await shows(page, "#walks-player .count", /^\d \/ 63/);
    const [, points] = /points="([^"]*)"/.exec(await save(page, "#walks-svg"));
    assert.equal(points.split(" ").length, 64);
  },
  { reducedMotion: "no-preference" },
);

visit(
  "a board wraps, and a knight returns in 168 moves",
  "#walks?board=8x8&piece=knight&to=0,0&steps=2",
  async (page) => {
    await shows(page, "#walks-expected", "168");
    await shows(page, "#walks-count", "2");
    await page.selectOption("#walks-wrap", "both");
    await shows(page, "#walks-expected", "64");
    await page.reload();
    await shows(page, "#walks-count", "8");
    assert.equal((await runCommands(page, "walks"))[3].expected, "64");
  },
);
