// The user's question outlasts bad input, and each message says what to do on this page.

import assert from "node:assert/strict";
import { openFile, paste, pointOf, ROOMS } from "./maze.js";
import {
  eventually,
  follow,
  isInSight,
  LAPTOP,
  PHONE,
  press,
  runCommands,
  save,
  settled,
  shows,
  type,
  visit,
} from "./support.js";

const hall = (cols) => `S${".".repeat(cols - 2)}E\n${`${".".repeat(cols)}\n`.repeat(100)}`;

visit(
  "a script that fails to load leaves a message",
  "#maze",
  async (page) => {
    await page.locator("#not-started").waitFor();
    await shows(page, "#not-started", /failed to load\. Reload/);
  },
  {
    before: (page) => page.route("**/scene.js", (route) => route.abort()),
    tolerates: /Failed to load/,
  },
);

visit("a huge file is refused by its size", "#maze", async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const [transfer, part] = [new DataTransfer(), new Blob([new Uint8Array(1e6)])];
    transfer.items.add(new File(Array(2500).fill(part), "huge.txt"));
    return transfer;
  });
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await shows(page, "#maze-source-status .error", /files of up to 64 MiB/);
});

visit("a GIF that is abandoned never arrives", "#tiles", async (page) => {
  await page.selectOption("#tiles-size", "10x10");
  await shows(page, "#tiles-verdict", /^Solvable in \d{3}/);
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await page.evaluate(() => {
    for (const id of ["tiles-gif", "tab-maze"]) document.getElementById(id).click();
  });
  await page.locator("#maze-view").waitFor();
  await settled(page);
  await save(page, "#maze-save");
  assert.deepEqual(downloads, ["maze.txt"]);
});

visit("a grid of other symbols gets one legend with all of them", "#maze", async (page) => {
  for (const [text, symbols] of [
    ["RPPW\nWWPW\nCPPW", ["R", "P", "W", "C"]],
    ["*****\n*A  *\n*** *\n*B  *\n*****", ["*", "A", "B"]],
  ]) {
    await paste(page, text);
    assert.deepEqual(await page.locator("#maze-symbols code").allTextContents(), symbols);
    assert.doesNotMatch(await page.textContent("#maze-source-status .error"), /--/);
  }
});

visit("the choices for reading belong to one text", "#maze", async (page) => {
  await paste(page, "S 0 1\n1 0 E\n");
  await page.selectOption("#maze-numbers", "wall=1");
  await shows(page, "#maze-verdict", "Cheese in 3 steps");
  await paste(page, "1 1 0\n0 1 1\n0 0 9\n");
  await shows(page, "#maze-verdict", "Cheese in 4 steps");
  await openFile(page, "old.txt", "1 1 9\n");
  await page.fill("#maze-text", "S 5 E\n1 1 1\n");
  await page.selectOption("#maze-numbers", "costs");
  await settled(page);
  await shows(page, "#maze-about", "1 × 3");
  await press(page, "#maze-read");
  await shows(page, "#maze-about", "2 × 3, with costs");
  await shows(page, "#maze-cost", "4");
});

visit("a count that is refused leaves the path", "#maze", async (page) => {
  const costs = Array.from({ length: 40 }, (_, row) =>
    Array.from({ length: 40 }, (_, col) =>
      row === 20 && col > 0 ? 1e12 : 1 + Math.sqrt(row + col) / 7,
    ),
  );
  await openFile(
    page,
    "costs.json",
    JSON.stringify({ costs: true, from: [0, 0], to: [39, 39], grid: costs }),
  );
  await shows(page, "#maze-verdict", "Cheese in 78 steps");
  await shows(page, "#maze-count", "–");
  await shows(page, "#maze-status .error", "");
  await shows(page, "#maze-status .note", /count/);
});

visit("each big maze keeps its own address", "#maze", async (page) => {
  await openFile(page, "first.txt", hall(101));
  const first = page.url();
  await openFile(page, "second.txt", hall(102));
  await shows(page, "#maze-verdict", "Cheese in 101 steps");
  await follow(page, first);
  await shows(page, "#maze-verdict", "Cheese in 100 steps");
});

visit("a maze that version 1 stored still opens", "#maze", async (page) => {
  await page.evaluate(async () => {
    const request = indexedDB.open("gridways", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("mazes");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const settings = { corners: "always", radius: "", shade: "none", anyAngle: false };
    const open = new Uint8Array(101 * 101).fill(1);
    const maze = {
      scale: 1,
      from: [0, 0],
      to: [[3, 4]],
      costs: undefined,
      settings,
      rows: 101,
      cols: 101,
      open,
    };
    const transaction = request.result.transaction("mazes", "readwrite");
    transaction.objectStore("mazes").put(maze, "mj0-abcd");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });
  await follow(page, "#maze?kept=mj0-abcd");
  await shows(page, "#maze-cost", "5.243");
});

visit("edits made after a refused text are not dropped unasked", "#maze", async (page) => {
  await paste(page, ROOMS);
  await paste(page, "1 5\n1 7\n");
  await shows(page, "#maze-source-status .error", /5/);
  await press(page, await pointOf(page, 1, 3));
  await shows(page, "#maze-verdict", "No way to the cheese");
  await page.selectOption("#maze-numbers", "costs");
  await shows(page, "#maze-remedies", /drops the edits/);
  await shows(page, "#maze-about", "3 × 6");
});

visit("a maze whose terrain is erased is plain again", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-terrain");
  for (const about of ["3 × 6, with costs", "3 × 6"]) {
    await press(page, await pointOf(page, 1, 3));
    await shows(page, "#maze-about", about);
  }
  assert.equal(`${await save(page, "#maze-save")}`, ROOMS);
});

visit("a picture of the distances has the path and both marks", "#maze", async (page) => {
  await paste(page, ROOMS);
  const marks = (svg) => `${svg}`.match(/<(circle|polyline)[^>]*>/g);
  const plain = await save(page, "#maze-svg");
  await page.selectOption("#maze-shade", "distances");
  const shaded = await save(page, "#maze-svg");
  assert.notDeepEqual(shaded, plain);
  assert.ok(marks(plain).length >= 3);
  assert.deepEqual(marks(shaded), marks(plain));
});

visit("a reload brings back the last question that was valid", "#maze", async (page) => {
  await paste(page, ROOMS);
  await press(page, "#maze-more summary");
  await type(page, "#maze-radius", "-1");
  await page.reload();
  await shows(page, "#maze-verdict", "Cheese in 7 steps");
  await follow(page, "#walks?board=8x8&piece=king&steps=1");
  await page.fill("#walks-steps", "10^");
  await shows(page, "#walks-status .error", /10\^/);
  await page.reload();
  await shows(page, "#walks-count", "3");
});

visit("a board that cannot be drawn has no command", "#walks?to=7,7&block=3,3", async (page) => {
  await page.selectOption("#walks-board", "");
  await type(page, "#walks-rows", "30");
  await shows(page, "#walks-status .error", /1 to 26 cells/);
  assert.deepEqual(await runCommands(page, "walks"), []);
});

visit("a count that is too long is refused before any work", "#walks", async (page) => {
  await page.fill("#walks-steps", "10^7");
  await shows(page, "#walks-status .error", /five million digits.*give “Modulo” a modulus/);
  // A piece that only goes forward has few walks, however long they are.
  await follow(page, "#walks?board=1x2&piece=wazir&steps=10^18");
  await shows(page, "#walks-count", "1");
});

visit("the size menu and the message follow the puzzle", "#tiles", async (page) => {
  await shows(page, "#tiles-left", "31");
  await type(page, "#tiles-goal", "nonsense");
  await page.selectOption("#tiles-size", "4x4");
  await shows(page, "#tiles-setup-status .error", /nonsense/);
  await eventually(() => page.inputValue("#tiles-size"), "3x3");
  await page.focus("#tiles-tray");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#tiles-setup-status .error", "");
  assert.equal(await page.inputValue("#tiles-goal"), "last");
});

visit("no message names a flag", "#maze", async (page) => {
  const reworded = await page.evaluate(async () => {
    const { inControls } = await import("./shared/hints.js");
    return [
      inControls("walks", "stopped by the time limit; raise --time-limit to go further"),
      inControls("walks", "too many; give --mod, or pass --at-most"),
      inControls("tiles", "--method astar is full; line '--x' is odd"),
    ];
  });
  assert.deepEqual(reworded, [
    "stopped by the time limit; the command line can go further",
    "too many; give “Modulo”",
    "method astar is full; line '--x' is odd",
  ]);
  for (const [name, file, control] of [
    ["grey.pgm", "P2 4 2 255\n0 60 120 180\n240 90 30 150\n", /not two-toned/],
    ["five.txt", "1 5\n1 9\n", /“/],
  ]) {
    await openFile(page, name, file);
    await shows(page, "#maze-source-status .error", control);
    assert.doesNotMatch(await page.textContent("#maze-outcome"), /--/);
  }
  await openFile(page, "grey.pgm", "P2 5 1 255  255 0 255 170 255");
  await page.fill("#maze-threshold", "213");
  await page.keyboard.press("Tab");
  await shows(page, "#maze-regions", "3");
});

/** In the page: the labels that take two lines, and the controls whose text is cut. */
function brokenLabels() {
  const isWrapped = (label) =>
    [...label.childNodes].some((node) => {
      const range = document.createRange();
      range.selectNodeContents(node);
      return node instanceof Text && range.getClientRects().length > 1;
    });
  const isCut = (menu) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.font = getComputedStyle(menu).font;
    return [...menu.options].some(
      ({ text }) => context.measureText(text).width + 38 > menu.offsetWidth,
    );
  };
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const broken = [
    ...visible("label, button, dt").filter(isWrapped),
    ...visible("select").filter(isCut),
    ...visible(".about, .advice").filter((text) => text.scrollWidth > text.clientWidth),
  ];
  return broken.map((element) => element.id || element.textContent);
}

for (const [name, options] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  visit(
    `on a ${name}, a new board's answer is in sight, and labels are whole`,
    "#maze",
    async (page) => {
      await paste(page, ROOMS);
      assert.ok(await isInSight(page, "#maze-verdict"));
      await press(page, "#maze-more summary");
      await press(page, "#maze-items");
      assert.deepEqual(await page.evaluate(brokenLabels), []);
      await press(page, "#tab-tiles");
      await page.fill("#tiles-board", "1 2/0 3");
      await press(page, "#tiles-setup button");
      await shows(page, "#tiles-left", "1");
      assert.ok(await isInSight(page, "#tiles-verdict"));
      await press(page, "#tiles-hint");
      await shows(page, "#tiles-advice", "Slide 3 left");
      assert.deepEqual(await page.evaluate(brokenLabels), []);
      await press(page, "#tab-walks");
      await shows(page, "#walks-count", "515,813");
      assert.ok(await isInSight(page, "#walks-count"));
      assert.deepEqual(await page.evaluate(brokenLabels), []);
    },
    options,
  );
}
