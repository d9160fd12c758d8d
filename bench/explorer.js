// Times the explorer in Chromium, for suites/explorer.py. Prints milliseconds as JSON.

import { launch } from "../crates/gridways-explorer/tests/browser/launch.js";

const [EDITS, FRAMES] = [31, 120];
const { address, browser, close } = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const settled = () => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));

async function open(file) {
  await page.goto(address);
  await settled();
  await page.setInputFiles("#maze-file", file);
  await page.waitForFunction(() => document.getElementById("maze-link").disabled);
  await settled();
  return page.locator("#maze-canvas").boundingBox();
}

/** In the page: from the next press until the frame with its whole answer has been drawn. */
function timeNextEdit() {
  const answer = document.getElementById("maze-answer");
  const time = new Promise((resolve) => {
    let pressed;
    addEventListener(
      "pointerdown",
      ({ timeStamp }) => {
        pressed = timeStamp;
      },
      { once: true, capture: true },
    );
    const watcher = new MutationObserver(() => {
      if (answer.ariaBusy === "true") return;
      watcher.disconnect();
      // A task posted from a frame's callback runs once that frame is painted.
      const done = () => resolve(performance.now() - pressed);
      requestAnimationFrame(() => scheduler.postTask(done, { priority: "user-blocking" }));
    });
    watcher.observe(answer, { attributeFilter: ["aria-busy"] });
  });
  return { time };
}

async function edits(file) {
  const { x, y, width, height } = await open(file);
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const timing = await page.evaluateHandle(timeNextEdit);
    // Each second click takes back the first, so that the maze stays as hard as it was.
    const spot = edit >> 1;
    await page.mouse.click(x + width / 2 + 14 * spot - 100, y + height / 2 - 9 * spot);
    times.push(await timing.evaluate(({ time }) => time));
  }
  const shown = (id) => page.textContent(id);
  const download = page.waitForEvent("download");
  await page.click("#maze-save");
  await (await download).saveAs(`${file}.edited`);
  return { times, verdict: await shown("#maze-verdict"), regions: await shown("#maze-regions") };
}

/** The times between frames while every frame zooms about a moving point, which also pans. */
async function frames(file) {
  const box = await open(file);
  const times = await page.evaluate(
    async ([{ x, y, width, height }, frames]) => {
      const stamps = [];
      for (let frame = 0; frame <= frames; frame++) {
        const [clientX, clientY] = [x + (width * frame) / frames, y + height / 2];
        const deltaY = frame < frames / 2 ? -25 : 25;
        const wheel = new WheelEvent("wheel", { clientX, clientY, deltaY });
        document.getElementById("maze-canvas").dispatchEvent(wheel);
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, at) => stamp - stamps[at]);
    },
    [box, FRAMES],
  );
  return { times };
}

const [work, ...files] = process.argv.slice(2);
const results = [];
for (const file of files) results.push(await { edits, frames }[work](file));
console.log(JSON.stringify(results));
await close();
