import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "./launch.js";
import { colourAt, drag, FLOOR, PATH, paste, pointOf, ROOMS, WALL } from "./maze.js";
import { eventually, press, runCommands, save, settled, shows, type, visit } from "./support.js";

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
  await press(page, await pointOf(page, 1, 3));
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

visit("files are opened, and dropped anywhere, and pictures exported", "#maze", async (page) => {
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
  await press(page, "#tab-walks");
  await page.locator("#walks-view").waitFor();
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await shows(page, "#maze-verdict", "Cheese in 2 steps");
  assert.ok(await page.isVisible("#maze-view"));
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

visit("bad input is refused in place, and stays text", "#maze", async (page) => {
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

visit(
  "a map with no marks asks for the rat, then the cheese, which then moves",
  "#maze",
  async (page) => {
    await paste(page, "type octile\nheight 3\nwidth 6\nmap\n@.....\n.TTTT.\n......\n");
    await shows(page, "#maze-verdict", "Place the rat");
    await press(page, await pointOf(page, 1, 0));
    await shows(page, "#maze-verdict", "Place the cheese");
    await press(page, await pointOf(page, 0, 1));
    await shows(page, "#maze-verdict", "Cheese in 12 steps");
    await press(page, await pointOf(page, 2, 2));
    await shows(page, "#maze-verdict", "Cheese in 3 steps");
    await press(page, await pointOf(page, 0, 1));
    await press(page, "[name=maze-tool][value=walls]");
    await press(page, await pointOf(page, 1, 2));
    await shows(page, "#maze-verdict", "Cheese in 6 steps");
  },
);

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

visit(
  "among small cells, a tap beside the rat is a wall, and a pan a pan",
  "#maze",
  async (page) => {
    const rows = Array.from({ length: 61 }, () => ".".repeat(61));
    rows[30] = `${".".repeat(30)}S${".".repeat(29)}E`;
    await paste(page, rows.join("\n"));
    await shows(page, "#maze-verdict", "Cheese in 30 steps");
    await page.locator("#maze-canvas").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator("#maze-canvas").boundingBox();
    const [rat, pitch] = [[x + width / 2, y + height / 2], (height - 28) / 61];
    assert.ok(pitch < 10);
    await press(page, [rat[0] + pitch, rat[1]]);
    await shows(page, "#maze-verdict", "Cheese in 32 steps");
    const picture = () => page.locator("#maze-canvas").evaluate((canvas) => canvas.toDataURL());
    const [before, saved] = [await picture(), await save(page, "#maze-save")];
    await press(page, "[name=maze-tool][value=pan]");
    await page.mouse.move(...rat);
    await page.mouse.down();
    await page.mouse.move(rat[0] - 80, rat[1] + 40, { steps: 3 });
    await page.mouse.up();
    await eventually(async () => (await picture()) === before, false);
    assert.deepEqual(await save(page, "#maze-save"), saved);
  },
);

visit("the brush paints terrain, and takes it away again", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-terrain");
  await page.fill("#maze-brush-cost", "2.5");
  const board = await page.locator("#maze-canvas").boundingBox();
  await drag(page, [1, 2], [1, 4]);
  await shows(page, "#maze-cost", "11.5");
  assert.deepEqual(await page.locator("#maze-canvas").boundingBox(), board);
  await press(page, await pointOf(page, 1, 3));
  await shows(page, "#maze-cost", "10");
  await page.reload();
  await shows(page, "#maze-cost", "10");
  await press(page, "#maze-terrain");
  await press(page, "#maze-clear");
  await shows(page, "#maze-about", "3 × 6");
  await shows(page, "#maze-cost", "7");
});

visit("distances shade the cells by their way to the cheese", "#maze", async (page) => {
  await paste(page, ROOMS);
  await page.selectOption("#maze-shade", "distances");
  await shows(page, "#maze-near", "near the cheese");
  await settled(page);
  const ground = (row, col) => colourAt(page, row + 0.35, col + 0.35);
  await eventually(async () => `${await ground(0, 5)}` === `${FLOOR}`, false);
  // 0,5 is two steps from the cheese, as 1,4 is; 0,4 is three.
  assert.deepEqual(await ground(0, 5), await ground(1, 4));
  assert.notDeepEqual(await ground(0, 5), await ground(0, 4));
  // The flow at 0,5 is an arrow that points down, so it is wide above the centre and not below.
  assert.notDeepEqual(await colourAt(page, -0.07, 5.04), await ground(0, 5));
  assert.deepEqual(await colourAt(page, 0.07, 5.04), await ground(0, 5));
  await save(page, "#maze-save");
  assert.deepEqual((await runCommands(page, "maze"))[3].distances[0], [7, 6, 5, null, 3, 2]);
  assert.match(`${await save(page, "#maze-svg")}`, /<svg/);
});

visit("a wide rat keeps off the walls, and a straight one cuts across", "#maze", async (page) => {
  await paste(page, ".......\n.S.....\n.......\n.......\n.....E.\n.......\n");
  await press(page, "#maze-more summary");
  await press(page, "#maze-any-angle");
  await shows(page, "#maze-straight", "5");
  await shows(page, "#maze-cost", "7");
  await save(page, "#maze-save");
  assert.deepEqual((await runCommands(page, "maze"))[3].points, [
    [1, 1],
    [4, 5],
  ]);
  await type(page, "#maze-radius", "1");
  await shows(page, "#maze-commands", /--radius 1/);
  await eventually(() => colourAt(page, 1.3, 5.2), [201, 204, 211]);
  await type(page, "#maze-radius", "2");
  await shows(page, "#maze-status .note", /too tight for a radius of 2/);
  await page.reload();
  await shows(page, "#maze-verdict", "No way to the cheese");
  assert.ok(await page.isChecked("#maze-any-angle"));
});
