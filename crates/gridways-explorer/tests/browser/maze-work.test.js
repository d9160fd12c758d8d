// The maze view keeps the user's work: through files, reloads, links and Undo.

import assert from "node:assert/strict";
import { openFile, paste, pointOf, ROOMS } from "./maze.js";
import { press, save, settled, shows, visit } from "./support.js";

const CORRIDOR = "P2 3 3 255\n0 255 0\n0 255 0\n0 255 0\n";
const remedy = (words) => `#maze-remedies button:has-text("${words}")`;

visit("a maze too big for a link is kept through a reload", "#maze", async (page) => {
  await openFile(page, "hall.txt", `S${".".repeat(99)}E\n${`${".".repeat(101)}\n`.repeat(100)}`);
  await page.focus("#maze-canvas");
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await shows(page, "#maze-verdict", "Cheese in 102 steps");
  await shows(page, "#spoken", "0,1: wall");
  await settled(page);
  await page.reload();
  await shows(page, "#maze-verdict", "Cheese in 102 steps");
  await settled(page);
  await press(page, "#tab-tiles");
  await shows(page, "#tiles-left", "31");
  await page.reload();
  await press(page, "#tab-maze");
  await shows(page, "#maze-verdict", "Cheese in 102 steps");
});

visit("edits are not read over without a question", "#maze", async (page) => {
  await paste(page, "1 1 1 0 1 1\n1 0 1 1 1 1\n1 1 1 0 1 9\n");
  await press(page, await pointOf(page, 1, 3));
  await shows(page, "#maze-verdict", "No way to the cheese");
  await page.selectOption("#maze-header", "row");
  await shows(page, "#maze-remedies", /drops the edits/);
  await shows(page, "#maze-about", "3 × 6");
  await press(page, remedy("Read it again"));
  await shows(page, "#maze-about", "2 × 6");
  await page.selectOption("#maze-header", "none");
  await shows(page, "#maze-about", "3 × 6");
});

visit("a table of costs opens in one click, and then a picture in none", "#maze", async (page) => {
  await openFile(page, "costs.csv", "4,2.5,3\n1,7,1\n");
  await press(page, remedy("costs"));
  await shows(page, "#maze-about", "2 × 3, with costs");
  assert.ok(await page.isHidden("#maze-legend"));
  await openFile(page, "corridor.pgm", CORRIDOR);
  await shows(page, "#maze-verdict", "Cheese in 2 steps");
  assert.equal(await page.inputValue("#maze-numbers"), "");
});

visit("what a reader assumed is told, and overruled in one click", "#maze", async (page) => {
  await openFile(page, "sized.txt", ",0,1,2\n0,1,1,0\n1,0,1,9\n");
  await shows(page, "#maze-source-status .note", /first column.*“Header: row”/);
  await press(page, remedy("Header: row"));
  await shows(page, "#maze-about", "2 × 4");
});

visit("unknown symbols are named in a legend", "#maze", async (page) => {
  await openFile(page, "level.txt", "A~~B\n.%%.\n");
  const meanings = { A: "rat", "~": "terrain", B: "cheese", "%": "wall" };
  for (const [symbol, label] of Object.entries(meanings)) {
    await page.getByLabel(`${symbol} means`).selectOption({ label });
  }
  await page.getByLabel("The cost of ~").fill("4");
  await press(page, "#maze-legend button");
  await shows(page, "#maze-cost", "9");
  await shows(page, "#maze-source-status .error", "");
});

visit("a saved maze opens as it stood", "#maze", async (page) => {
  for (const [link, verdict, cost] of [
    ["size=1x4&from=0,1&to=0,3&costs=9,0.0001x3&open=P", "Cheese in 2 steps", "0.0002"],
    ["size=1x4&from=0,2&to=0,0&to=0,3&costs=1x3,9&open=P", "Cheese in 2 steps", "2"],
    ["size=3x3&from=1,1&to=0,1&thin&open=vH", "Cheese in 1 step", "1"],
    ["size=1x4&from=0,2&to=0,2&open=P", "Cheese in 0 steps", "0"],
  ]) {
    await page.goto(new URL(`#maze?${link}`, page.url()).href);
    await shows(page, "#maze-cost", cost);
    const saved = await save(page, "#maze-save");
    await openFile(page, "corridor.pgm", CORRIDOR);
    await shows(page, "#maze-about", "3 × 3");
    await openFile(page, "maze.txt", saved);
    await shows(page, "#maze-verdict", verdict);
    await shows(page, "#maze-cost", cost);
    assert.deepEqual(await save(page, "#maze-save"), saved);
  }
});

visit("each Undo brings back the whole state before", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-clear");
  await press(page, "#maze-clear");
  await shows(page, "#maze-count", "21");
  await press(page, "#tab-walks");
  await page.locator("#walks-view").waitFor();
  await page.goBack();
  await press(page, "#maze-undo");
  await shows(page, "#maze-count", "2");
  await page.selectOption("#maze-moves", "always");
  await shows(page, "#maze-cost", "5.828");
  await paste(page, "+--+--+\n|S  E |\n+--+--+\n");
  await shows(page, "#maze-cost", "1");
  await press(page, "#maze-undo");
  await shows(page, "#maze-cost", "5.828");
  assert.equal(await page.inputValue("#maze-moves"), "always");
});

const RELEASED_LINK = "#maze?moves=8&cut-corners=one&size=2x2&from=0,0&to=1,1&costs=1,0,1,2&open=N";

visit("a link that lists every cost still opens", RELEASED_LINK, async (page) => {
  await shows(page, "#maze-cost", "2.828");
});
