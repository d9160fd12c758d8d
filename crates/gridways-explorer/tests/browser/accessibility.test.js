// Every view, with its folded parts open, is held to WCAG 2.2 AA by IBM's Equal Access engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { openFile } from "./maze.js";
import { press, settled, shows, visit } from "./support.js";

const ENGINE = createRequire(import.meta.url).resolve("accessibility-checker-engine/ace-window.js");

/** In the page: each rule that is certainly broken, with its element. */
async function violations() {
  const { results } = await new ace.Checker().check(document, ["WCAG_2_2"]);
  return results
    .filter(({ value }) => `${value}` === "VIOLATION,FAIL")
    .map(({ ruleId, message, snippet }) => `${ruleId}: ${message} ${snippet}`);
}

visit("no view breaks a rule of accessibility, in either theme", "#maze?size=1", async (page) => {
  await page.evaluate(readFileSync(ENGINE, "utf8"));
  await shows(page, "#link-status .error", /damaged/);
  await openFile(page, "level.txt", "A.5\n");
  await page.selectOption("#maze-shade", "distances");
  await press(page, ".search");
  await page
    .locator("details")
    .evaluateAll((all) => all.map((one) => one.setAttribute("open", "")));
  for (const view of ["maze", "tiles", "walks"]) {
    if (view !== "maze") await press(page, `#tab-${view}`);
    await page.locator(`#${view}-view`).waitFor();
    await settled(page);
    for (const theme of ["first", "second"]) {
      assert.deepEqual(await page.evaluate(violations), [], `${view}, in the ${theme} theme`);
      await page.click("#theme");
    }
  }
  // The check can fail.
  await page.evaluate(() => document.getElementById("theme").removeAttribute("aria-label"));
  await page.evaluate(() => document.getElementById("theme").removeAttribute("title"));
  assert.match(`${await page.evaluate(violations)}`, /id="theme"/);
});
