// A short use of each view in a stock Firefox. Playwright cannot drive one, so Puppeteer does.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve } from "./launch.js";
import { eventually, PATIENCE_MS, PRESS_MS } from "./support.js";

const NO_FIREFOX = "there is no Firefox on PATH, and FIREFOX names none";
/** The explorer has a numeric address, so with these Firefox can reach nothing else. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};
const folders = (process.env.PATH ?? "").split(delimiter);
const places = folders.flatMap((folder) => [join(folder, "firefox-esr"), join(folder, "firefox")]);
const executablePath = process.env.FIREFOX || places.find(existsSync);
const skip = !executablePath && !process.env.CI && `left out: ${NO_FIREFOX}`;
let server;
let browser;

after(async () => {
  await browser?.close();
  server?.stop();
});

function visit(name, fragment, act) {
  test(`in Firefox, ${name}`, { skip }, async () => {
    assert.ok(executablePath, NO_FIREFOX);
    server ??= await serve();
    browser ??= await puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: OFFLINE,
      timeout: PATIENCE_MS,
    });
    const page = await browser.newPage();
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.stack));
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(server.address + fragment);
    await act(page).finally(() => assert.deepEqual(faults, []));
    await page.close();
  });
}

const shows = (page, selector, expected) =>
  eventually(() => page.$eval(selector, (element) => element.textContent), expected);
const settled = (page) => eventually(() => page.$("[aria-busy=true]"), null);
const press = (page, selector) => page.locator(selector).click({ delay: PRESS_MS });

async function type(page, selector, text) {
  await page.$eval(selector, (field) => [field.focus(), field.select()]);
  await page.keyboard.type(text);
}

visit(
  "a maze is edited, and a big one kept",
  "#maze?size=1x3&from=0,0&to=0,2&open=H",
  async (page) => {
    await shows(page, "#maze-verdict", "Cheese in 2 steps");
    await press(page, "#maze-canvas");
    await shows(page, "#maze-verdict", "No way to the cheese");
    await type(page, "#maze-size", "101x103");
    await press(page, "#maze-generate button");
    await shows(page, "#maze-about", "101 × 103");
    await settled(page);
    await page.reload();
    await shows(page, "#maze-about", "101 × 103");
  },
);

visit("a puzzle is hinted and solved", "#tiles?board=1+2+3/4+5+6/0+7+8", async (page) => {
  await shows(page, "#tiles-left", "2");
  await press(page, "#tiles-hint");
  await press(page, ".tile.hint");
  await shows(page, "#tiles-left", "1");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#tiles-verdict", "Solved");
});

visit("walks are counted and copied", "#walks", async (page) => {
  await shows(page, "#walks-count", "515,813");
  await type(page, "#walks-steps", "1");
  await press(page, "#walks-picture [data-size] > :nth-child(20)");
  await shows(page, "#walks-caption", "walk of 1 move from 0,0 to 2,1");
  await page.$eval("#walks-copy", (button) => {
    new MutationObserver(() => {
      button.dataset.said ||= button.textContent.replace("Copy", "");
    }).observe(button, { childList: true });
  });
  await press(page, "#walks-copy");
  await eventually(() => page.$eval("#walks-copy", (button) => button.dataset.said), "Copied");
});
