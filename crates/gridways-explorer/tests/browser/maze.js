// What the tests of the maze view share.

import { press, settled } from "./support.js";

/** Two ways round a pillar, then one door at 1,3. */
export const ROOMS = "S..#..\n.#....\n...#.E\n";

export async function paste(page, text) {
  if (!(await page.isVisible("#maze-text"))) await page.click("#maze-import summary");
  await page.fill("#maze-text", text);
  await press(page, "#maze-read");
  await settled(page);
}

/** Where a cell of ROOMS is in the window. So small a maze is centred, at 72 pixels a cell. */
export async function pointOf(page, row, col) {
  await page.locator("#maze-canvas").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#maze-canvas").boundingBox();
  return [x + width / 2 + (col - 2.5) * 72, y + height / 2 + (row - 1) * 72];
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await pointOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, ...to)), { steps: 3 });
  await page.mouse.up();
}

/** The colour drawn at a cell of ROOMS. */
export async function colourAt(page, row, col) {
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

export const [FLOOR, WALL, PATH] = [
  [251, 249, 244],
  [38, 43, 54],
  [213, 74, 0],
];

/** Gives the page a file, as its button Open does. */
export async function openFile(page, name, contents) {
  const buffer = Buffer.from(contents);
  await page.setInputFiles("#maze-file", { name, mimeType: "application/octet-stream", buffer });
  await settled(page);
}
