// Starts the explorer and Chromium, for the tests and for the benchmark.
// The explorer is the server, or the static site if GRIDWAYS_SITE names its folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { host } from "./host.js";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const BINARY = resolve(ROOT, process.env.GRIDWAYS_BIN || "target/debug/gridways");
export const SITE = process.env.GRIDWAYS_SITE && resolve(ROOT, process.env.GRIDWAYS_SITE);
export const NO_CHROMIUM = "there is no Chromium on PATH, and CHROMIUM names none";

process.env.GRIDWAYS_CACHE ||= join(ROOT, "target/tmp/cache");

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM || places.find(existsSync);
}

/** Starts the explorer alone, for any browser. */
export async function serve() {
  if (!existsSync(BINARY)) throw new Error(`there is no ${BINARY}; run cargo build first`);
  if (SITE && !existsSync(SITE)) throw new Error(`there is no ${SITE}; run scripts/build-js first`);
  if (SITE) return host(SITE);
  const server = spawn(BINARY, ["explore", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() };
}

export function startChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  // Playwright itself turns off the background networking, updates and sync.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function launch() {
  if (!findChromium()) throw new Error(NO_CHROMIUM);
  const { address, stop } = await serve();
  const browser = await startChromium().catch((error) => {
    stop();
    throw error;
  });
  return { address, browser, close: () => browser.close().finally(stop) };
}

/** Settles when the running question that has `text` among its flags is cancelled. */
export function cancellation(page, text) {
  if (SITE) return Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  return page.waitForEvent("requestfailed", (request) => request.url().includes(text));
}
