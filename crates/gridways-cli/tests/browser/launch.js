// Starts the explorer and Chromium, for the tests and for the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const BINARY = resolve(ROOT, process.env.GRIDWAYS_BIN || "target/debug/gridways");
export const NO_CHROMIUM = "there is no Chromium on PATH, and CHROMIUM names none";

process.env.GRIDWAYS_CACHE ||= join(ROOT, "target/tmp/cache");

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM || places.find(existsSync);
}

export async function launch() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  if (!existsSync(BINARY)) throw new Error(`there is no ${BINARY}; run cargo build first`);
  const server = spawn(BINARY, ["explore", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  // Playwright itself turns off the background networking, updates and sync.
  const args = ["--disable-gpu", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args }).catch((error) => {
    server.kill();
    throw error;
  });
  const close = () => browser.close().finally(() => server.kill());
  return { address, browser, close };
}
