// What a game loop needs: patches, edits of many cells, cells as x and y, and mazes that survive.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { maze } from "gridways";
import * as small from "gridways/maze";
import { open, refuses } from "./support.js";

await small.init();

const HALL = [
  [1, 1, 0, 1, 1],
  [1, 1, 1, 1, 1],
  [1, 1, 0, 1, 9],
];
const exchanged = (cells) => Array.from(cells, (_, at) => cells[at ^ 1]);

for (const [entry, functions] of Object.entries({ maze, small })) {
  const { Maze, Planner, chokepoints, generate, solve, solveEach } = functions;
  describe(entry, () => {
    test("a patch means what the grid did", () => {
      const field = new Maze(open(2, 3), { wall: 1 });
      field.patch([0, 0], [[0, 0, 0]]);
      field.patch([1, 0], Uint8Array.of(0, 1), { size: [1, 2] });
      field.patch([1, 2], ["."]);
      assert.equal(field.solve([1, 0], [1, 2]).steps, 4);
      field.patch([1, 1], new Maze([[1]]));
      assert.equal(field.solve([1, 0], [1, 2]).steps, 2);
      refuses(() => field.patch([1, 1], open(2, 2)), /past the edge/);
      refuses(() => field.patch([0, 0], [[3]]), /unknown symbol 3/);
    });

    test("many cells take one value or one each", () => {
      const field = new Maze(open(1, 4), { costs: true });
      field.setCost(Int32Array.of(0, 0, 0, 1), [2, 3.5]);
      field.setCost([[0, 2]], 4);
      field.setOpen([[0, 3]], false);
      field.setOpen([], false);
      refuses(() => field.setCost([0, 0, 0, 9], 7), /off the/);
      refuses(() => field.setCost([0, 0, 0, 1], [7]), /one for each of the 2/);
      const costs = [0, 1, 2, 3].map((col) => field.cost([0, col]));
      assert.deepEqual(costs, [2, 3.5, 4, undefined]);
    });

    test("manual preparation comes in slices", () => {
      const field = new Maze(open(64, 64), { costs: true, prepare: "manual" });
      assert.equal(field.prepare({ nodes: 100 }), false);
      assert.equal(field.prepare(), true);
    });

    test("one question changes nothing for the next", () => {
      const hall = new Maze(HALL);
      assert.deepEqual([...chokepoints(HALL).cells], [1, 1, 1, 2, 1, 3]);
      assert.equal(hall.reach({ avoid: [[1, 2]] }), false);
      assert.equal(hall.solve({ maxCost: 5 }).status, "unreachable");
      assert.equal(hall.solve([0, 2], { snap: 1 }).steps, 5);
      assert.equal(hall.solve().steps, 6);
    });

    test("with col-row, every cell goes in and comes out as x, y", () => {
      const [plain, turned] = [new Maze(HALL), new Maze(HALL, { order: "col-row" })];
      const path = exchanged(plain.solve([2, 0], [0, 4], { avoid: [1, 0] }).path);
      const found = turned.solve([0, 2], { x: 4, y: 0 }, { avoid: "0,1" });
      assert.deepEqual([...found.path], path);
      assert.ok(turned.check(found, [0, 2], [4, 0]).optimal);
      assert.equal(turned.solveMany([[0, 2, 4, 0]])[0].steps, 6);
      assert.equal(solve(HALL, [0, 2], [4, 0], { order: "col-row" }).steps, 6);
      assert.deepEqual([...solveEach([turned])[0].path.slice(-2)], [4, 2]);
      assert.deepEqual(turned.goals, [[4, 2]]);
      assert.deepEqual([...turned.chokepoints().cells], [1, 1, 2, 1, 3, 1]);
      assert.deepEqual(
        [...turned.distances().path([4, 1])],
        exchanged(plain.distances().path([1, 4])),
      );
      const planner = new Planner(turned);
      planner.start([3, 1], [4, 1]);
      assert.deepEqual([...planner.advance(100).path], [3, 1, 4, 1]);
      turned.setOpen([[4, 0]], false);
      turned.patch([3, 0], [[0]]);
      assert.deepEqual([turned.isOpen([4, 0]), turned.cost([3, 0])], [false, undefined]);
      const made = generate([5, 9], { order: "col-row" });
      assert.deepEqual(made.to, exchanged(generate([5, 9]).to));
      assert.equal(solve(made).steps, made.steps);
      refuses(() => new Maze(HALL, { order: "xy" }), /"col-row"/);
    });

    test("a getter that throws leaves the maze usable", () => {
      const field = new Maze(open(2, 2), { costs: true });
      const planner = new Planner(field);
      const get = () => {
        throw new RangeError("mine");
      };
      const cell = Object.defineProperty([0, 0], 1, { get });
      for (const call of [
        () => field.setOpen(cell, false),
        () => field.setCost(cell, 2),
        () => field.solve([0, 0], { to: [cell] }),
        () => field.isOpen(new Proxy([0, 0], { get })),
        () => planner.start(cell, [1, 1]),
      ]) {
        assert.throws(call, RangeError);
        field.setCost([0, 1], 3);
        planner.start([0, 0], [1, 1]);
        assert.equal(planner.advance(100).cost, 2);
      }
    });
  });
}

// This leaves the module's memory full, so it comes last.
test("running out of memory leaves live mazes usable", () => {
  const side = 8192;
  const [room, huge] = [
    new small.Maze(open(2, 2)),
    new small.Maze(new Uint8Array(side * side).fill(1), { size: [side, side] }),
  ];
  const copies = [];
  assert.throws(
    () => {
      // Each copy keeps the tables of its search, which the system never has to touch.
      for (;;) {
        copies.push(new small.Maze(new Uint8Array(side * side).fill(1), { size: [side, side] }));
        copies.at(-1).solve([0, 0], [0, 1], { method: "dijkstra" });
      }
    },
    { name: "TooLargeError" },
  );
  assert.throws(() => huge.solve([0, 0], [0, 1], { method: "dijkstra" }), {
    name: "TooLargeError",
  });
  for (const field of [huge, room, copies.at(-1)]) {
    field.setOpen([1, 1], false);
    assert.equal(field.isOpen([1, 1]), false);
  }
  for (const copy of copies) copy.dispose();
  assert.equal(huge.solve([0, 0], [0, 1], { method: "dijkstra" }).steps, 1);
});
