import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "./launch.js";
import { eventually, runCommands, save, settled, shows, visit } from "./support.js";

/** Two ways round a pillar, then one door at 1,3. */
const ROOMS = "S..#..\n.#....\n...#.E\n";

async function paste(page, text) {
  if (!(await page.isVisible("#maze-text"))) await page.click("#maze-import summary");
  await page.fill("#maze-text", text);
  await page.click("#maze-read");
  await settled(page);
}

/** Where a cell of ROOMS is in the window. So small a maze is centred, at 72 pixels a cell. */
async function pointOf(page, row, col) {
  await page.locator("#maze-canvas").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#maze-canvas").boundingBox();
  return [x + width / 2 + (col - 2.5) * 72, y + height / 2 + (row - 1) * 72];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pointOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, ...to)), { steps: 3 });
  await page.mouse.up();
}

/** The colour drawn at a cell of ROOMS. */
async function colourAt(page, row, col) {
  return page.locator("#maze-canvas").evaluate(
    (canvas, [row, col]) => {
      const [x, y] = [canvas.width / 2 + (col - 2.5) * 72, canvas.height / 2 + (row - 1) * 72];
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.round(x), -Math.round(y));
      return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    [row, col],
  );
}

const [FLOOR, WALL, PATH] = [
  [251, 249, 244],
  [38, 43, 54],
  [213, 74, 0],
];

visit("the example is answered as its command lines answer it", "", async (page) => {
  await shows(page, "#maze-verdict", /^Cheese in \d+ steps$/);
  await settled(page);
  await save(page, "#maze-save");
  const [solve, count, regions] = await runCommands(page, "maze");
  await shows(page, "#maze-verdict", `Cheese in ${solve.steps} steps`);
  await shows(page, "#maze-count", Number(count.count).toLocaleString("en"));
  await shows(page, "#maze-regions", `${regions.regions}`);
});

visit("the answer follows walls drawn and marks dragged", "#maze", async (page) => {
  await paste(page, ROOMS);
  await shows(page, "#maze-verdict", "Cheese in 7 steps");
  await shows(page, "#maze-count", "2");
  await eventually(() => colourAt(page, 1, 3), PATH);
  await page.mouse.click(...(await pointOf(page, 1, 3)));
  await shows(page, "#maze-verdict", "No way to the cheese");
  await shows(page, "#maze-count", "0");
  await shows(page, "#maze-regions", "2");
  await eventually(() => colourAt(page, 1, 3), WALL);
  await eventually(async () => `${await colourAt(page, 0, 4)}` === `${FLOOR}`, false);
  await drag(page, [2, 5], [2, 2]);
  await shows(page, "#maze-verdict", "Cheese in 4 steps");
  await drag(page, [0, 0], [0, 2]);
  await shows(page, "#maze-verdict", "Cheese in 2 steps");
  await drag(page, [0, 3], [2, 3]);
  await shows(page, "#maze-regions", "1");
  assert.equal(`${await save(page, "#maze-save")}`, "..S...\n.#....\n..E...\n");
});

visit("the keyboard edits, and the address keeps the maze", "#maze", async (page) => {
  await paste(page, ROOMS);
  await page.focus("#maze-canvas");
  for (const key of ["ArrowRight", "Space", "ArrowRight", "c"]) await page.keyboard.press(key);
  await shows(page, "#maze-verdict", "Cheese in 6 steps");
  await page.selectOption("#maze-moves", "always");
  await shows(page, "#maze-cost", "4.828");
  await eventually(() => page.url(), /cut-corners=always/);
  await page.reload();
  await shows(page, "#maze-cost", "4.828");
  assert.equal(`${await save(page, "#maze-save")}`, "S#E#..\n.#....\n...#..\n");
});

visit("each search is counted, played, paused and stepped", "#maze", async (page) => {
  await settled(page);
  for (const name of ["Backtracking", "Union-find", "Breadth-first", "A*", "Jump points"]) {
    const row = page.locator(".search", { hasText: name });
    const touched = await row.locator(".figure").textContent();
    assert.ok(Number(touched) > 0, name);
    await row.click();
    await shows(page, "#maze-player .count", new RegExp(` / ${touched}$`));
  }
  await page.locator(".search", { hasText: "Union-find" }).click();
  await page.click("#maze-player [aria-label=Pause]");
  await page.fill("#maze-player input", "5");
  await page.click("#maze-player [aria-label='Step forward']");
  await shows(page, "#maze-player .count", /^6 \//);
  await page.click("#maze-player [aria-label='Step back']");
  await shows(page, "#maze-player .count", /^5 \//);
});

visit("a search colours only the cells touched so far", "#maze", async (page) => {
  await paste(page, ROOMS);
  await page.locator(".search", { hasText: "Breadth-first" }).click();
  await shows(page, "#maze-player .count", /^([1-9]\d*) \/ \1$/);
  await page.fill("#maze-player input", "3");
  await eventually(() => colourAt(page, 1, 3), FLOOR);
  assert.notDeepEqual(await colourAt(page, 1, 0), FLOOR);
});

visit("files are opened and dropped, and pictures exported", "#maze", async (page) => {
  await page.setInputFiles("#maze-file", join(ROOT, "examples/cheese.txt"));
  await shows(page, "#maze-about", "8 × 8");
  await shows(page, "#maze-verdict", "Cheese in 16 steps");
  assert.match(`${await save(page, "#maze-svg")}`, /<svg/);
  assert.equal(`${(await save(page, "#maze-png")).subarray(1, 4)}`, "PNG");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["P2 3 3 255\n0 255 0\n0 255 0\n0 255 0\n"], "corridor.pgm"));
    return transfer;
  });
  await page.dispatchEvent("#maze-canvas", "drop", { dataTransfer });
  await shows(page, "#maze-verdict", "Cheese in 2 steps");
});

visit("thin walls and costs keep their own measure", "#maze", async (page) => {
  await paste(page, "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n");
  await shows(page, "#maze-about", "2 × 2, thin walls");
  await shows(page, "#maze-verdict", "Cheese in 3 steps");
  await page.focus("#maze-canvas");
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await shows(page, "#maze-verdict", "Cheese in 1 step");
  await page.fill("#maze-text", "1,9,1\n1,1.5,1\n");
  await page.selectOption("#maze-numbers", "costs");
  await settled(page);
  await page.click("#maze-read");
  await shows(page, "#maze-verdict", "Place the cheese");
  await page.focus("#maze-canvas");
  for (const key of ["ArrowRight", "ArrowRight", "c"]) await page.keyboard.press(key);
  await shows(page, "#maze-cost", "4.5");
  await save(page, "#maze-save");
  assert.equal((await runCommands(page, "maze"))[0].cost, 4.5);
});

visit("a big maze is generated, zoomed and panned", "#maze", async (page) => {
  await page.fill("#maze-size", "1025x1025");
  await page.click("#maze-generate button");
  await shows(page, "#maze-about", "1025 × 1025");
  await settled(page);
  await shows(page, "#maze-verdict", /^Cheese in [\d,]+ steps$/);
  assert.ok(await page.isDisabled("#maze-link"));
  const picture = () => page.locator("#maze-canvas").evaluate((canvas) => canvas.toDataURL());
  const changes = async (act) => {
    const before = await picture();
    await act();
    await eventually(async () => (await picture()) === before, false);
  };
  const whole = await picture();
  await page.hover("#maze-canvas");
  await changes(() => page.mouse.wheel(0, -1000));
  await page.check("[name=maze-tool][value=pan]");
  await changes(() => drag(page, [1, 1], [2, 4]));
  await page.click("#maze-fit");
  await eventually(async () => (await picture()) === whole, true);
});

visit("bad input is refused in place, and stays text", "#maze?size=9x9&open=cut", async (page) => {
  await shows(page, "#maze-source-status .error", /damaged or cut off/);
  await shows(page, "#maze-verdict", /^Cheese in/);
  await paste(page, "1 1 1\n1 1\n1 1 9\n");
  await shows(page, "#maze-source-status .error", /^line 2: /);
  const file = { name: "<b>bold.txt", mimeType: "text/plain", buffer: Buffer.from("1 5\n1 9\n") };
  await page.setInputFiles("#maze-file", file);
  await shows(page, "#maze-source-status .error", /^<b>bold\.txt, line 1: /);
  assert.equal(await page.locator("b").count(), 0);
  await paste(page, ROOMS);
  await shows(page, "#maze-source-status .error", "");
});

visit("strokes, clearing and a new maze are undone one by one", "#maze", async (page) => {
  assert.ok(await page.isDisabled("#maze-undo"));
  await paste(page, ROOMS);
  await drag(page, [0, 2], [2, 2]);
  await shows(page, "#maze-verdict", "No way to the cheese");
  await page.click("#maze-clear");
  await shows(page, "#maze-count", "21");
  await page.keyboard.press("Control+z");
  await shows(page, "#maze-verdict", "No way to the cheese");
  await page.click("#maze-undo");
  assert.equal(`${await save(page, "#maze-save")}`, ROOMS);
  await page.click("#maze-undo");
  await shows(page, "#maze-verdict", "Cheese in 49 steps");
});

visit("a map with no marks asks for the rat, then the cheese", "#maze", async (page) => {
  await paste(page, "type octile\nheight 3\nwidth 6\nmap\n@.....\n.TTTT.\n......\n");
  await shows(page, "#maze-verdict", "Place the rat");
  await page.mouse.click(...(await pointOf(page, 1, 0)));
  await shows(page, "#maze-verdict", "Place the cheese");
  await page.mouse.click(...(await pointOf(page, 0, 1)));
  await shows(page, "#maze-verdict", "Cheese in 12 steps");
  await page.mouse.click(...(await pointOf(page, 1, 2)));
  await shows(page, "#maze-verdict", "Cheese in 6 steps");
});

visit(
  "one finger draws, and two only zoom",
  "#maze",
  async (page) => {
    await paste(page, ROOMS);
    await page.touchscreen.tap(...(await pointOf(page, 1, 3)));
    await shows(page, "#maze-verdict", "No way to the cheese");
    const [x, y] = await pointOf(page, 1, 2);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
      });
    await touch("touchStart", 0);
    await touch("touchStart", 0, 200);
    await touch("touchMove", 60, 140);
    await touch("touchEnd");
    await eventually(async () => (await colourAt(page, 0, 0)).join(), "0,0,0");
    assert.equal(`${await save(page, "#maze-save")}`, "S..#..\n.#.#..\n...#.E\n");
  },
  { hasTouch: true },
);

visit("a grid is pasted onto the page", "#maze", async (page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("1\t1\t0\r\n0\t1\t9\r\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, "#maze-verdict", "Cheese in 3 steps");
  await page.click("#maze-commands button");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(copied, "gridways maze solve maze.txt");
});
