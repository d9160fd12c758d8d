// A test is a visit to the page, which must leave the browser's console empty.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BINARY, findChromium, launch, NO_CHROMIUM } from "./launch.js";

export const PATIENCE_MS = Number(process.env.BROWSER_PATIENCE_MS ?? 90_000);
/** As long as a person holds a button: time enough for an answer to arrive meanwhile. */
export const PRESS_MS = 100;

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const skip = !findChromium() && !process.env.CI && `left out: ${NO_CHROMIUM}`;
const folder = mkdtempSync(join(tmpdir(), "gridways-"));
let session;

after(async () => {
  await (await session)?.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens the page at `fragment` and runs `act`. The options are those of a browser context, except:
 * `before` gets the page before it loads, and the visit then does not wait for the view to be ready;
 * `tolerates` matches the console's lines that are no fault; `skips` is a reason to leave the test out.
 */
export function visit(name, fragment, act, { before, tolerates, skips, ...options } = {}) {
  test(name, { skip: skip || skips }, async () => {
    session ??= launch();
    const { address, browser } = await session;
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => tolerates?.test(message.text()) || faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().includes(new URL(address).origin))
        faults.push(`left the explorer: ${request.url()}`);
    });
    try {
      await before?.(page);
      await page.goto(address + fragment);
      if (!before) await ready(page);
      await act(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Waits until `read` gives the value expected, or one that matches the pattern expected. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const shows = (page, selector, expected) =>
  eventually(() => page.textContent(selector), expected);

/** Waits until the view takes input. */
export const ready = (page) => page.locator(".view:not([hidden], [inert])").waitFor();

/** Waits until no question is running. */
export const settled = (page) => eventually(() => page.locator("[aria-busy=true]").count(), 0);

/** Presses an element, or the point `[x, y]`, as a person would. */
export const press = (page, target) =>
  Array.isArray(target)
    ? page.mouse.click(...target, { delay: PRESS_MS })
    : page.click(target, { delay: PRESS_MS });

/** Types over a field's text, and leaves the focus there. */
export async function type(page, selector, text) {
  await page.locator(selector).selectText();
  await page.keyboard.type(text);
}

/** Presses a button that copies, and returns what it copied. The visit needs CLIPBOARD. */
export async function copy(page, selector) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, selector);
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(read, /./);
  return read();
}

/** Loads the page afresh at an address or a fragment, as someone who was sent the link. */
export async function follow(page, link) {
  const address = new URL(link, page.url()).href;
  await page.goto("about:blank");
  await page.goto(address);
  await ready(page);
}

/** Whether all of an element is within the window. */
export const isInSight = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight + 1;
  });

/** Clicks a button that saves a file, and returns the file's bytes. */
export async function save(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, selector)]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return readFileSync(path);
}

/** Runs the command lines that a view shows, in a shell, beside the files saved. */
export async function runCommands(page, view) {
  const lines = await page.locator(`#${view}-commands code`).allTextContents();
  const script = (line) => `gridways() { "$0" "$@" --json; }; ${line}`;
  return lines.map((line) =>
    JSON.parse(execFileSync("bash", ["-c", script(line), BINARY], { cwd: folder })),
  );
}
