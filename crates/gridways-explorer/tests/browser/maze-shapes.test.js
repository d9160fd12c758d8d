// Hexagons, joined edges, items, chokepoints, and the files of level editors and robots.

import assert from "node:assert/strict";
import { colourAt, FLOOR, openFile, paste, pointOf, ROOMS, WALL } from "./maze.js";
import { eventually, press, runCommands, save, settled, shows, visit } from "./support.js";

async function place(page, symbol, ...cells) {
  await page.check("#maze-items");
  await page.selectOption("#maze-item", symbol);
  for (const cell of cells) await press(page, await pointOf(page, ...cell));
}

/** The answer is the command line's too, and comes back from a link and from the saved file. */
async function isKept(page, cost) {
  await shows(page, "#maze-cost", cost);
  await settled(page);
  await shows(page, "#maze-status .error", "");
  const saved = await save(page, "#maze-save");
  assert.equal(`${(await runCommands(page, "maze"))[0].cost}`, cost);
  await page.reload();
  await shows(page, "#maze-cost", cost);
  await paste(page, "S.E");
  await openFile(page, "maze.txt", saved);
  await shows(page, "#maze-cost", cost);
  assert.equal(`${await save(page, "#maze-save")}`, `${saved}`);
}

visit("hexagons have six neighbours, and a click finds its hexagon", "#maze", async (page) => {
  await paste(page, "S....\n.....\n....E\n");
  await page.selectOption("#maze-moves", "odd-r");
  await isKept(page, "5");
  const { x, y, width, height } = await page.locator("#maze-canvas").boundingBox();
  // The middle row is shifted right by half of a cell of 72 pixels.
  await press(page, [x + width / 2 - 40, y + height / 2]);
  await eventually(async () => JSON.parse(await save(page, "#maze-save")).grid[1], ".#...");
  await press(page, "#maze-generate button");
  await shows(page, "#maze-about", "25 × 41");
  await shows(page, "#maze-verdict", /^Cheese in/);
  assert.equal(await page.inputValue("#maze-moves"), "odd-r");
});

visit("a path crosses joined edges", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-more summary");
  await page.selectOption("#maze-wrap", "cols");
  await isKept(page, "3");
  await eventually(() => colourAt(page, 2, 2), FLOOR);
});

visit("portals, one-way cells, keys and doors change the way", "#maze", async (page) => {
  await paste(page, ROOMS);
  await place(page, "<", [1, 3]);
  await shows(page, "#maze-verdict", "No way to the cheese");
  await place(page, "P", [0, 1], [2, 4]);
  await isKept(page, "3");
  await place(page, "P", [0, 1]);
  await place(page, "B", [1, 3]);
  await shows(page, "#maze-verdict", "No way to the cheese");
  await place(page, "b", [0, 2]);
  await page.selectOption("#maze-shade", "distances");
  await isKept(page, "7");
  await press(page, "#maze-terrain");
  await press(page, await pointOf(page, 1, 2));
  await isKept(page, "11");
});

visit("the chokepoints are the command line's", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-more summary");
  await page.check("#maze-choke");
  await shows(page, "#maze-chokepoints", "3");
  await eventually(() => colourAt(page, 1, 3), [138, 43, 226]);
  await save(page, "#maze-save");
  assert.equal((await runCommands(page, "maze"))[3].cells.join(" "), "1,2 1,3 1,4");
});

visit("thin walls are thin", "#maze", async (page) => {
  await paste(page, "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n");
  // The centre of the canvas is at 1,2.5, and a cell is two units wide.
  await eventually(() => colourAt(page, 0, 2.5), WALL);
  assert.deepEqual(await colourAt(page, 0, 2.3), FLOOR);
});

const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 2, data });
const TILED = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  width: 3,
  height: 2,
  tilesets: [{ firstgid: 1, source: "../art/tiles.tsj" }],
  layers: [
    layer("Ground", [1, 1, 1, 1, 1, 1]),
    layer("Walls", [0, 2, 0, 0, 2, 0]),
    layer("Trees", [0, 0, 3, 0, 0, 0]),
  ],
});

visit("a level editor's file has a menu of its layers", "#maze", async (page) => {
  await openFile(page, "level.tmj", TILED);
  for (const [name, regions] of [
    ["Walls", "2"],
    ["Trees", "1"],
  ]) {
    await page.selectOption("#maze-layer", name);
    await press(page, "#maze-remedies button:has-text('Every tile is a wall')");
    await shows(page, "#maze-regions", regions);
    await shows(page, "#maze-about", "2 × 3");
  }
});

visit("a ROS map opens with its picture, in one go or in two", "#maze", async (page) => {
  const yaml =
    "image: maps/room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
  const files = { "room.pgm": "P2 4 1 255 254 0 254 205", "room.yaml": yaml };
  await openFile(page, "room.yaml", yaml);
  await shows(page, "#maze-source-status .error", /needs the file 'room\.pgm'/);
  await openFile(page, "room.pgm", files["room.pgm"]);
  await shows(page, "#maze-about", "1 × 4");
  await paste(page, ROOMS);
  const both = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.setInputFiles("#maze-file", both);
  await shows(page, "#maze-about", "1 × 4");
  await shows(page, "#maze-regions", "2");
});
