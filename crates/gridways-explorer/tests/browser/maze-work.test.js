// The maze view keeps the user's work: through files, reloads, links and Undo.

import assert from "node:assert/strict";
import { openFile, paste, pointOf, ROOMS } from "./maze.js";
import { eventually, follow, press, save, settled, shows, visit } from "./support.js";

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

visit("an ambiguous file gets a button for each reading", "#maze", async (page) => {
  const ring = "1 1 1 1 1\n1 S 0 0 1\n1 1 1 0 1\n1 E 0 0 1\n1 1 1 1 1\n";
  for (const [meaning, steps, menu] of [
    ["1 is the wall and 0 the floor", 6, "wall=1"],
    ["0 is the wall", 2, ""],
  ]) {
    await openFile(page, "ring.txt", ring);
    await eventually(() => page.locator("#maze-remedies button").count(), 2);
    await press(page, remedy(meaning));
    await shows(page, "#maze-verdict", `Cheese in ${steps} steps`);
    await shows(page, "#maze-remedies", "");
    assert.equal(await page.inputValue("#maze-numbers"), menu);
  }
});

visit("a reading may set a menu, or an option that has none", "#maze", async (page) => {
  await openFile(page, "gap.txt", "S  #\n\n## E\n");
  await press(page, remedy("no part of the maze"));
  await shows(page, "#maze-about", "2 × 4");
  assert.equal(await page.inputValue("#maze-format"), "trimmed");
  await openFile(page, "two.json", '{"grid":["S...E"],"from":[0,3]}');
  await press(page, remedy("the text is right"));
  await shows(page, "#maze-verdict", "Cheese in 1 step");
});

visit("cells that cost 0 are refused, and never become walls", "#maze", async (page) => {
  await paste(page, ROOMS);
  await openFile(page, "level.txt", "S~E\n");
  await page.getByLabel("~ means").selectOption({ label: "terrain" });
  await page.getByLabel("The cost of ~").fill("0");
  await press(page, "#maze-legend button");
  await shows(page, "#maze-source-status .error", /cannot show cells that cost 0/);
  await shows(page, "#maze-about", "3 × 6");
});

visit("a gap in the outer wall is no mark of a maze that the page saves", "#maze", async (page) => {
  // Both are this maze, with the gaps 0,1 and 2,1: #.# / #.# / #.#
  for (const [marks, verdict] of [
    ["from=0,1", "Place the cheese"],
    ["from=0,0&to=2,1", "Place the rat"],
  ]) {
    const link = `#maze?v=1&shade=distances&size=3x3&${marks}&open=SC`;
    await follow(page, link);
    await shows(page, "#maze-verdict", verdict);
    await settled(page);
    await shows(page, "#maze-status .error", "");
    const saved = await save(page, "#maze-save");
    await openFile(page, "corridor.pgm", CORRIDOR);
    await shows(page, "#maze-verdict", "Cheese in 2 steps");
    await openFile(page, "maze.txt", saved);
    await shows(page, "#maze-verdict", verdict);
    assert.equal(new URL(page.url()).hash, link);
  }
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

const RELEASED_EXAMPLE =
  "#maze?size=20x31&from=1,1&to=17,28&open=AAAAA83_9_5vIKgy49dfl1KC-Kjd99V-DCCogw_935v_LISQAQ3nu__KIVwG1XuvtOoAQbBf5v--CSQRQ0nuuvuNdRQEb-7_-_AAAAAA";

// The page of version 0.1.0 wrote these links.
visit("a link with no version opens whole, and is given one", "#maze", async (page) => {
  for (const [link, selector, answer] of [
    [RELEASED_EXAMPLE, "#maze-verdict", "Cheese in 49 steps"],
    ["#maze?size=3x3&from=1,1&to=0,1&thin&open=vH", "#maze-verdict", "Cheese in 1 step"],
    ["#tiles?board=1+2+3/0+5+6/4+7+8", "#tiles-left", "3"],
    ["#walks?board=10x9&piece=knight&from=0,0&to=7,7&steps=10", "#walks-count", "515,813"],
  ]) {
    await follow(page, link);
    await shows(page, selector, answer);
    await eventually(() => new URL(page.url()).hash, link.replace("?", "?v=1&"));
  }
});
