// The tarball, installed in an empty folder, in each place that the package promises to work.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { createServer as createVite7Server } from "vite7";
import { host } from "../../crates/gridways-explorer/tests/browser/host.js";
import {
  findChromium,
  NO_CHROMIUM,
  startChromium,
} from "../../crates/gridways-explorer/tests/browser/launch.js";
import { ROOT, read } from "./support.js";

const ANSWERS = "true 31 515813 2";
const skip = !findChromium() && !process.env.CI && `left out: ${NO_CHROMIUM}`;
const folder = mkdtempSync(join(tmpdir(), "gridways-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const vite = { root: folder, configFile: false, logLevel: "warn", base: "./" };
const [, version] = read("Cargo.toml").match(/^version = "(.*)"$/m);

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", join(ROOT, `target/js/gridways-${version}.tgz`));
cpSync(join(import.meta.dirname, "app"), folder, { recursive: true });
after(() => rmSync(folder, { recursive: true }));

/** The page answers, both itself and in a worker, and logs no fault. */
async function visit(address) {
  const browser = await startChromium();
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "debug" || faults.push(message.text()));
    await page.goto(address);
    await page
      .getByText(";")
      .waitFor({ timeout: 90_000 })
      .finally(() => assert.deepEqual(faults, []));
    assert.equal(await page.textContent("body"), `${ANSWERS}; ${ANSWERS}`);
  } finally {
    await browser.close();
  }
}

async function visitFolder(path, page) {
  const { address, stop } = await host(path);
  await visit(address + page).finally(stop);
}

async function withDevServer(create, config, use) {
  const server = await create({ ...vite, ...config, server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  await use(server.resolvedUrls.local[0]).finally(() => server.close());
}

test("in Node", () => {
  const script = `
    import * as gridways from "gridways";
    import * as small from "gridways/maze";
    import { answer } from "./questions.js";
    console.log(await answer(gridways, small));`;
  assert.equal(run(process.execPath, "--input-type=module", "--eval", script).trim(), ANSWERS);
});

test("in a page with no bundler", { skip }, () => visitFolder(folder, "bare.html"));

test("built by Vite", { skip }, async () => {
  await build(vite);
  await visitFolder(join(folder, "dist"), "");
});

test("served by Vite", { skip }, async () => {
  await withDevServer(createServer, {}, visit);
});

test("served by Vite 7, with the line of configuration that its error gives", {
  skip,
}, async () => {
  await withDevServer(createVite7Server, {}, async (address) => {
    const browser = await startChromium();
    try {
      const page = await browser.newPage();
      const [error] = await Promise.all([
        page.waitForEvent("pageerror", { timeout: 90_000 }),
        page.goto(address),
      ]);
      assert.match(error.message, /optimizeDeps: \{ exclude: \["gridways"\] \}/);
    } finally {
      await browser.close();
    }
  });
  await withDevServer(createVite7Server, { optimizeDeps: { exclude: ["gridways"] } }, visit);
});

test("a game's bundle has only the small module", async () => {
  writeFileSync(
    join(folder, "game.html"),
    '<script type="module">import { init } from "gridways/maze"; init()</script>',
  );
  await build({
    ...vite,
    build: { outDir: "game", rollupOptions: { input: join(folder, "game.html") } },
  });
  const modules = readdirSync(join(folder, "game/assets")).filter((name) => name.endsWith(".wasm"));
  assert.match(modules.join(), /^maze_bg[^,]*$/);
  const bytes = readFileSync(join(folder, "game/assets", modules[0]), "latin1");
  for (const text of ["octile", "building tables", "zlib"]) assert.ok(!bytes.includes(text), text);
});
