// Shapes, rasters and the walker's rules.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { maze, tiles } from "gridways";
import * as small from "gridways/maze";
import { open, read, refuses } from "./support.js";

await small.init();

const RAMP = Array(4).fill([0, 1, 2, 3, 4, 5]);
const CASES = [
  [open(4, 6), { hex: "odd-r" }, 7],
  [open(4, 6), { wrap: "both" }, 2],
  [open(4, 6), { link: [[0, 1, 3, 4, 0.5]] }, 2.5],
  [open(4, 6), { oneWayLinks: [[3, 4, 0, 1]] }, 8],
  [[[1, 2, 0, 2, 1]], { portal: 2 }, 3],
  [
    [
      [1, 2, 1],
      [1, 1, 1],
    ],
    { oneWay: { 2: "L" } },
    3,
  ],
  [open(4, 6), { exits: Array(4).fill(Array(6).fill(8)) }, undefined],
  [RAMP, { heights: true, maxClimb: 0.5 }, undefined],
  [open(4, 6), { heights: RAMP, maxClimb: 1 }, 8],
  [open(4, 6), { turnCost: 10, facing: "up" }, 28],
  [[[1, 0, 1]], { breakWalls: 1 }, 2],
  [
    [
      [1, 3, 1],
      [2, 0, 1],
    ],
    { key: { 2: 3 } },
    5,
  ],
];

for (const [entry, { Maze, solve, clearance }] of Object.entries({ maze, small })) {
  describe(entry, () => {
    test("each rule holds in a function and in a kept maze", () => {
      for (const [grid, rules, cost] of CASES) {
        const kept = new Maze(grid, rules);
        for (const found of [solve(grid, { ...rules, to: "last" }), kept.solve({ to: "last" })]) {
          assert.equal(found.cost, cost, JSON.stringify(rules));
          assert.ok(kept.check(found, { to: "last" }).optimal);
        }
      }
    });

    test("links come and go", () => {
      const hall = new Maze(open(1, 300));
      hall.addLink([0, 1], [0, 298], 2.5, true);
      assert.deepEqual([...hall.distances([0, 0]).path([0, 299])], [0, 299, 0, 298, 0, 1, 0, 0]);
      assert.equal(hall.solve("last", [0, 0]).cost, 299);
      hall.removeLink([0, 1], [0, 298]);
      assert.equal(hall.solve([0, 0], "last").cost, 299);
      refuses(() => hall.removeLink([0, 1], [0, 298]), /no link/);
    });

    test("clearance and nearest sources are tables", () => {
      assert.deepEqual([...clearance(open(3, 3)).clearance], [1, 1, 1, 1, 2, 1, 1, 1, 1]);
      const field = new Maze(open(1, 4)).distances({
        from: [
          [0, 0],
          [0, 2],
        ],
        nearestSource: true,
      });
      assert.deepEqual([...field.nearestSource], [0, 0, 1, 1]);
    });
  });
}

test("levels and rasters are read from their text", () => {
  const options = { layer: "Things", wall: "collides", to: "last" };
  assert.equal(maze.solve(read("examples/level.tmx"), options).steps, 10);
  const hills = new maze.Maze(read("examples/hills.asc"), {
    heights: true,
    slope: "tobler",
    moves: 16,
  });
  assert.equal(Math.round(hills.solve([30, 5], [19, 55]).cost), 2286);
});

test("puzzles have random goals, and answers in prose", () => {
  const made = tiles.generate(3, { goal: "random", length: 7, count: 5 });
  assert.deepEqual([...tiles.lengths(made)], [7, 7, 7, 7, 7]);
  const cases = tiles.generate(4, { goal: "random", count: 9, judge: true });
  assert.deepEqual(tiles.judge(cases), Array(9).fill(true));
  const verdict = tiles.check("1 2/0 3", "I say **RR**.", { extract: true });
  assert.deepEqual([verdict.code, verdict.legalSteps], ["illegal-step", 1]);
});
