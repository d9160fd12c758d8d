import assert from "node:assert/strict";
import { eventually, press, runCommands, save, settled, shows, type, visit } from "./support.js";

const position = (page) => page.getAttribute("#tiles-tray", "data-board");
const tile = (page, number) => page.locator("#tiles-tray .tile").nth(number - 1);

async function setUp(page, board, goal) {
  await settled(page);
  await page.fill("#tiles-board", board);
  await page.fill("#tiles-goal", goal);
  await page.click("#tiles-setup button");
}

visit("the example needs 31 moves, as its command lines say", "#tiles", async (page) => {
  await shows(page, "#tiles-verdict", "Solvable in 31 moves");
  await shows(page, "#tiles-reason", /odd number of swaps.*1 step \(odd\)/);
  const [reach, solve] = await runCommands(page, "tiles");
  assert.deepEqual([reach.reachable, solve.length], [true, 31]);
  await shows(page, "#tiles-moves", solve.moves);
  assert.match(`${await save(page, "#tiles-svg")}`, /<svg/);
  assert.equal(`${(await save(page, "#tiles-gif")).subarray(0, 3)}`, "GIF");
});

visit("tiles slide by mouse, keys and hints", "#tiles?board=1+2+3/4+5+6/0+7+8", async (page) => {
  await shows(page, "#tiles-left", "2");
  await tile(page, 2).click();
  assert.equal(await position(page), "1 2 3/4 5 6/0 7 8");
  await page.focus("#tiles-shuffle");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#tiles-left", "3");
  await eventually(() => page.url(), /board=1\+2\+3\/0\+5\+6\/4\+7\+8$/);
  await page.click("#tiles-hint");
  await shows(page, "#tiles-advice", "Slide 4 up");
  await page.click(".tile.hint");
  await shows(page, "#tiles-left", "2");
  await tile(page, 8).click();
  await shows(page, "#tiles-verdict", "Solved");
  await shows(page, "#tiles-played", "4");
});

visit("a solution plays back to a goal that was typed", "#tiles", async (page) => {
  await setUp(page, "1 2 3/4 5 _", "0 1 2/4 5 3");
  await shows(page, "#tiles-moves", "ULL");
  await page.click("#tiles-player [aria-label=Play]");
  await shows(page, "#tiles-verdict", "Solved");
  assert.equal(await position(page), "0 1 2/4 5 3");
  await page.click("#tiles-player [aria-label='Step back']");
  await shows(page, "#tiles-left", "1");
  assert.equal((await runCommands(page, "tiles"))[1].moves, "L");
});

visit(
  "a partial goal with repeated tiles is played in multi-tile moves",
  "#tiles",
  async (page) => {
    await setUp(page, "0 1 1/2 2 2", "1 1 */* * *");
    await shows(page, "#tiles-left", "2");
    await page.check("#tiles-mtm");
    await shows(page, "#tiles-left", "1");
    assert.equal((await runCommands(page, "tiles"))[1].moves, "R2");
    await tile(page, 2).click();
    await shows(page, "#tiles-verdict", "Solved");
    await shows(page, "#tiles-played", "1");
    await page.click("#tiles-shuffle");
    await shows(page, "#tiles-played", "0");
    assert.equal((await position(page)).match(/\d/g).sort().join(""), "011222");
  },
);

visit("parity explains a board that cannot be solved", "#tiles", async (page) => {
  await setUp(page, "1 2 3/4 5 6/8 7 0", "last");
  await shows(page, "#tiles-verdict", "Cannot be solved");
  await shows(page, "#tiles-reason", /odd number of swaps.*0 steps \(even\)/);
  assert.ok(await page.isDisabled("#tiles-hint"));
});

visit("a shuffle can be solved for the goal in force", "#tiles?goal=snail", async (page) => {
  await settled(page);
  await page.selectOption("#tiles-size", "2x3");
  await eventually(() => position(page), /^\d \d \d\/\d \d \d$/);
  await settled(page);
  await shows(page, "#tiles-verdict", /^Solvable in|^Solved/);
  assert.equal(await page.getAttribute("#tiles-goal-tray", "data-board"), "1 2 3/0 5 4");
});

visit("a repeated tile is named in place", "#tiles", async (page) => {
  await setUp(page, "1 2/2 0", "last");
  await shows(page, "#tiles-setup-status .error", /\b2\b.*\b3\b/);
  assert.equal(await position(page), "8 6 7/2 5 4/3 0 1");
});

visit("a tile that is still sliding is pushed where it will land", "#tiles", async (page) => {
  await shows(page, "#tiles-left", "31");
  await page.locator("#tiles-tray .tile").evaluateAll((tiles) => {
    for (const { style } of tiles) style.transition = "translate 1000s";
  });
  const { x, y, width } = await tile(page, 5).boundingBox();
  await press(page, [x + width / 2, y + width / 2]);
  await press(page, [x + width / 2, y + 1.5 * width]);
  await shows(page, "#tiles-played", "2");
  assert.equal(await position(page), "8 6 7/2 5 4/3 0 1");
});

visit(
  "a big puzzle takes the command line's effort, not the time limit",
  "#tiles",
  async (page) => {
    const board =
      "27 3 14 9 0 21 6 30 11 18 2 25 8 16 29 5/12 23 1 19 31 7 15 26 4 22 10 28 13 20 24 17";
    await setUp(page, board, "last");
    await eventually(() => position(page), board);
    await settled(page);
    const [, { moves }] = await runCommands(page, "tiles");
    await shows(page, "#tiles-verdict", `Solvable in ${moves.length} moves`);
    assert.equal((await page.textContent("#tiles-moves")).slice(0, 100), moves.slice(0, 100));
  },
);

visit("after a size is chosen, the keys play that puzzle", "#tiles", async (page) => {
  await shows(page, "#tiles-left", "31");
  await page.focus("#tiles-size");
  await page.selectOption("#tiles-size", "3x3");
  await page.keyboard.press("h");
  await shows(page, "#tiles-advice", /^Slide \d/);
  const shuffled = await position(page);
  const key = shuffled.indexOf("0") < 6 ? "ArrowUp" : "ArrowDown";
  await page.focus("#tiles-size");
  await page.keyboard.press(key, { delay: 100 });
  await shows(page, "#tiles-played", "1");
  assert.equal(await page.inputValue("#tiles-size"), "3x3");
});

visit("a goal that was typed stays through a shuffle", "#tiles", async (page) => {
  await shows(page, "#tiles-left", "31");
  for (const [typed, goal] of [
    ["snail", "1 2 3/8 0 4/7 6 5"],
    ["5 4 3/2 1 0", "5 4 3/2 1 0"],
  ]) {
    await type(page, "#tiles-goal", typed);
    await press(page, "#tiles-shuffle");
    await eventually(() => page.getAttribute("#tiles-goal-tray", "data-board"), goal);
    assert.equal(await page.inputValue("#tiles-goal"), typed);
  }
  await page.selectOption("#tiles-size", "3x3");
  await shows(page, "#tiles-setup-status .note", /5 4 3.2 1 0 has another size/);
});

visit("the heuristics are compared", "#tiles", async (page) => {
  await shows(page, "#tiles-left", "31");
  await press(page, "#tiles-heuristics summary");
  await shows(page, "#tiles-bars li:last-child .figure", /\d/);
  const expanded = (await runCommands(page, "tiles")).slice(2).map((one) => one.expanded);
  assert.ok(expanded[0] < expanded[1] && expanded[1] < expanded[2]);
  const figures = await page.locator("#tiles-bars .figure").allTextContents();
  assert.deepEqual(
    figures,
    expanded.map((count) => count.toLocaleString("en")),
  );
});

visit("a screen reader hears the position, and each move", "#tiles", async (page) => {
  await shows(page, "#tiles-position", "Row 1: 8, 6, 7. Row 2: 2, 5, 4. Row 3: 3, blank, 1.");
  assert.doesNotMatch(await page.locator("#tiles-tray").ariaSnapshot(), /\d/);
  await page.keyboard.press("ArrowDown");
  await shows(page, "#spoken", "Moved 5. Row 1: 8, 6, 7. Row 2: 2, blank, 4. Row 3: 3, 5, 1.");
});

visit("clicks pick the tiles of a partial goal", "#tiles?board=2+3+6/1+5+0/4+7+8", async (page) => {
  await press(page, "#tiles-pick");
  for (const [number, goal] of [
    [1, "1 * */* * */* * *"],
    [3, "1 * 3/* * */* * *"],
    [1, "* * 3/* * */* * *"],
    [3, "last"],
  ]) {
    await tile(page, number).click();
    await eventually(() => page.inputValue("#tiles-goal"), goal);
    await shows(page, "#tiles-left", `${(await runCommands(page, "tiles"))[1].length}`);
  }
  assert.equal(await position(page), "2 3 6/1 5 0/4 7 8");
});
