// Time, memory and 32-bit sizes: each ends in an answer or a named error, and never in a trap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { maze, tiles, walks } from "gridways";
import { refuses } from "./support.js";

const SLOW = { to: [7, 7], steps: 3e7 };

test("a time limit stops the work", () => {
  const board = tiles.generate(5);
  assert.equal(tiles.solve(board, { method: "idastar", timeLimit: 0.05 }).status, "stopped");
  refuses(() => walks.count({ ...SLOW, timeLimit: 0.05 }), /time limit/, "StoppedError");
  assert.equal(tiles.solve("8 6 7/2 5 4/3 0 1", { timeLimit: 60 }).length, 31);
});

test("progress is heard, and what it throws cancels the work", () => {
  const progress = (report) => {
    throw Object.assign(new RangeError("enough"), report);
  };
  assert.throws(() => walks.count({ ...SLOW, progress }), { name: "RangeError", stage: /\w/ });
  refuses(() => walks.count({ ...SLOW, progress: () => walks.count() }), /callback/, "StateError");
  assert.equal(walks.count({ to: [7, 7], steps: 10 }), 515813n);
});

test("a board whose size would wrap is refused", () => {
  for (const size of [
    [65536, 65536],
    [65537, 65536],
    [8193, 8192],
    [1, 2 ** 32 + 1],
    [2 ** 31, 2],
  ]) {
    const calls = [
      () => new maze.Maze(new Uint8Array(65536), { size }),
      () => maze.generate(size),
      () => tiles.generate(size),
      () => walks.count({ board: size, steps: 3 }),
      () => maze.reach(`P5 ${size.join(" ")} 255 x`),
      () => maze.reach(`type octile\nheight ${size[0]}\nwidth ${size[1]}\nmap\n.\n`),
    ];
    for (const call of calls)
      assert.throws(call, (error) => /InputError|TooLargeError/.test(error.name) && !error.cause);
    refuses(calls[0], /2\^26 cells/, "TooLargeError");
  }
});

test("a batch's answers count against the memory limit", () => {
  const row = new maze.Maze(new Uint8Array(1e5).fill(1), { size: [1, 1e5] });
  const queries = Array(200).fill([0, 0, 0, 99_999]);
  refuses(() => row.solveMany(queries, { memoryLimit: "32M" }), /memory limit/, "StoppedError");
});

test("deep searches fit the stack", () => {
  const corridor = new maze.Maze(new Uint8Array(1e6).fill(1), { size: [1, 1e6] });
  assert.ok(corridor.reach([0, 0], [0, 999_999], { method: "backtrack" }));
  assert.equal(tiles.reach("2 1 3/4 5 6/7 8 0", { method: "search" }), false);
});
