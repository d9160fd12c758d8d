import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { maze } from "gridways";
import * as small from "gridways/maze";
import { open, ROOT, read, refuses } from "./support.js";

test("a call before init says so", () => {
  refuses(() => new small.Maze([[1]]), /await init\(\)/, "StateError");
});

test("a failed init can be tried again", async () => {
  await assert.rejects(small.init(new Uint8Array(8)), WebAssembly.CompileError);
  await small.init();
});

const ROOM = [
  [1, 1, 1],
  [0, 0, 1],
  [9, 1, 1],
];
const AROUND = [0, 0, 0, 1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 0];

for (const [entry, functions] of Object.entries({ maze, small })) {
  const { Maze, Planner, generate, solve, solveEach, solveMany } = functions;
  describe(entry, () => {
    test("every form of array is the same maze", () => {
      const flat = ROOM.flat();
      const typed = [Uint8Array, Int8Array, Uint16Array, Int32Array, Float32Array, Float64Array];
      const solutions = [
        solve(ROOM),
        solve(ROOM.map((row) => Uint8Array.from(row))),
        solve(
          ROOM.map((row) => row.map(Boolean)),
          [0, 0],
          [2, 0],
        ),
        solve(["S..", "##.", "E.."].map((row) => [...row])),
        solve(flat, { size: [3, 3] }),
        solve(Int16Array.from([7, ...flat]).subarray(1), { size: 3 }),
        solve(
          flat.map((cell) => Number(!cell)),
          { size: "3x3", wall: 1, to: [2, 0] },
        ),
        ...typed.map((Type) => solve(Type.from(flat), { size: [3, 3] })),
      ];
      const found = { status: "found", cost: 6, steps: 6, turns: 2, path: Int32Array.from(AROUND) };
      for (const solution of solutions) assert.deepEqual(solution, found);
    });

    test("costs and edits reach later answers", () => {
      const field = new Maze(
        [
          [0, 2, 0],
          [0, 0, 0],
        ],
        { cost: { 0: 1, 2: 5 } },
      );
      assert.equal(field.solve([0, 0], [0, 2]).cost, 4);
      field.setCost([0, 1], 1.5);
      assert.deepEqual([field.cost([0, 1]), field.solve([0, 0], [0, 2]).cost], [1.5, 2.5]);
      field.setOpen([0, 1], false);
      field.setOpen([1, 1], false);
      assert.deepEqual([field.isOpen([0, 1]), field.reach([0, 0], [0, 2])], [false, false]);
    });

    test("fields are typed arrays in reading order", () => {
      const room = new Maze(ROOM);
      assert.deepEqual([room.shape, room.start, room.goals], [[3, 3], [0, 0], [[2, 0]]]);
      const field = room.distances([2, 0]);
      assert.deepEqual(field.distances, Float64Array.of(6, 5, 4, Infinity, Infinity, 3, 0, 1, 2));
      assert.deepEqual(
        [field.path([0, 0]), field.path([1, 0])],
        [Int32Array.from(AROUND), undefined],
      );
      assert.deepEqual(room.regions().labels, Uint32Array.of(1, 1, 1, 0, 0, 1, 1, 1, 1));
      assert.deepEqual(room.cellsWithin({ maxCost: 1 }), {
        cells: Int32Array.of(0, 0, 0, 1),
        costs: Float64Array.of(0, 1),
        next: Int32Array.of(0, 0, 0, 0),
      });
      for (const initial of [[[0, Infinity, -5]], Float32Array.of(0, Infinity, -5)]) {
        assert.deepEqual([...new Maze(open(1, 3)).distances({ initial }).distances], [-3, -4, -5]);
      }
    });

    test("a batch gives the answers of single calls, in any form of queries", () => {
      const room = new Maze(generate(31, { kind: "braid", seed: 4 }), { moves: 8, index: true });
      const pairs = [
        [
          [1, 1],
          [29, 29],
        ],
        [
          [1, 29],
          [0, 0],
        ],
      ];
      for (const queries of [
        pairs,
        pairs.map((pair) => pair.flat()),
        Int32Array.from(pairs.flat(2)),
      ]) {
        assert.deepEqual(
          room.solveMany(queries),
          pairs.map((pair) => room.solve(...pair)),
        );
        assert.deepEqual(
          room.countMany(queries),
          pairs.map((pair) => room.count(...pair)),
        );
        assert.deepEqual(room.reachMany(queries), [true, false]);
      }
    });

    test("a count past 2^64 is exact", () => {
      assert.equal(
        new Maze(open(50, 50)).count([0, 0], [49, 49]).count,
        25477612258980856902730428600n,
      );
    });

    test("its own solutions pass the check, and a jump does not", () => {
      const room = new Maze(ROOM);
      for (const options of [{}, { path: "waypoints" }, { anyAngle: true }]) {
        assert.ok(room.check(room.solve(options), { anyAngle: options.anyAngle }).optimal);
      }
      assert.ok(room.check(AROUND).optimal);
      assert.equal(
        room.check([
          [0, 0],
          [2, 0],
        ]).badStep,
        1,
      );
      assert.equal(
        room.check([
          [0, 0],
          [-1, 0],
        ]).valid,
        false,
      );
    });

    test("an agent's size belongs to the question", () => {
      const door = new Maze([
        [1, 1],
        [1, 1],
        [1, 0],
        [1, 1],
        [1, 1],
      ]);
      assert.deepEqual(
        [door.reach([0, 0], [3, 0]), door.reach([0, 0], [3, 0], { footprint: [2, 2] })],
        [true, false],
      );
    });

    test("a planner goes on from call to call", () => {
      const planner = new Planner(new Maze(open(99, 99)), { method: "astar" });
      planner.start([0, 0], [0, 98]);
      assert.deepEqual(
        [planner.advance(20).status, planner.advance(10_000).steps],
        ["stopped", 98],
      );
    });

    test("a generated maze has the length that it claims", () => {
      const made = generate({ size: [9, 15], kind: "wilson", seed: 7, count: 3 });
      assert.deepEqual(
        made.map((one) => solve(one).steps),
        made.map((one) => one.steps),
      );
      assert.deepEqual(generate([9, 15], { kind: "wilson", seed: 7 }), made[0]);
    });

    test("bad input is named in JavaScript's terms, and the maze stays usable", () => {
      const room = new Maze(ROOM);
      refuses(() => new Maze([[1, 1], [1]]), /row 1 has 1 cells/);
      refuses(() => new Maze([[1, null]]), /the cell 0,1 is Null/);
      refuses(() => new Maze([["ab"]]), /one character/);
      refuses(() => new Maze([]), /empty/);
      refuses(() => new Maze(), /array of rows/);
      refuses(() => new Maze([1, 1]), /`size/);
      refuses(() => new Maze(new Uint8Array(4)), /`size/);
      refuses(() => new Maze(new Uint8Array(5), { size: [2, 2] }), /needs 4 cells/);
      refuses(() => new Maze([[1, 5]]), /`startMark`/);
      refuses(() => new Maze(ROOM, { cutCorners: "one" }), /`moves: 8`/);
      refuses(() => new Maze(ROOM, { cost: new Map([[1, 2]]) }), /symbols and their values/);
      refuses(
        () => room.solve({ fewest_turns: true }),
        /unknown option 'fewest_turns'.*fewestTurns/,
      );
      refuses(() => room.solve({ nearest: "no" }), /`nearest`: .*true or false/);
      refuses(() => room.solve({ method: "bfs", fewestTurns: true }), /`method: "auto"`/);
      refuses(() => room.solve([0, 0], { x: 0, y: 2 }), /`to`: .*\[y, x\]/);
      refuses(() => room.solve(0, 0, 2, 0), /options come last/);
      refuses(() => room.solve([0, 0], []), /`to`: .*empty/);
      refuses(() => room.solve([0, 0], { from: [0, 1] }), /twice/);
      refuses(() => room.solve([0, 0], [0, 3]), /off the 3x3/);
      for (const row of [-1, 0.5, Number.NaN, 2 ** 32]) {
        assert.throws(() => room.solve([row, 0]), small.InputError);
        assert.throws(() => room.solveMany([[0, 0, row, 0]]), /query 1/);
      }
      refuses(() => room.solveMany([[0, 0, 1]]), /item 0/);
      refuses(() => room.setCost([0, 0], 2), /setOpen/);
      refuses(() => room.solve({ timeLimit: -1 }), /`timeLimit`: .*seconds/);
      refuses(() => solve(room, { moves: 8 }), /`moves` .*where the maze is built/);
      refuses(() => generate({ count: 10n ** 18n }), /`memoryLimit`/, "TooLargeError");
      assert.equal(room.solve().steps, 6);
    });

    test("one question refuses ends that both lie on 0, and a kept maze answers it", () => {
      const grid = [
        [0, 0],
        [1, 0],
      ];
      const readings = [
        { meaning: "1 is the wall and 0 the floor", options: { wall: 1 } },
        { meaning: "0 is the wall", options: { wall: 0 } },
      ];
      for (const ask of [
        (options) => solve(grid, [0, 0], [1, 1], options),
        (options) => solve({ grid, from: [0, 0], to: [1, 1] }, options),
        (options) => solveMany(grid, [[0, 0, 1, 1]], options)[0],
        (options) => solveEach([grid], [0, 0], [1, 1], options)[0],
      ]) {
        assert.throws(ask, { name: "InputError", message: /`wall: 1`.*`wall: 0`/, readings });
        assert.deepEqual(
          readings.map(({ options }) => ask(options).status),
          ["found", "unreachable"],
        );
      }
      assert.equal(new Maze(grid).solve([0, 0], [1, 1]).status, "unreachable");
    });

    test("a reading's options are spelled as they are typed, and can be passed on", () => {
      const ask = (options) => solve([[2, 0, 3, Infinity]], [0, 0], [0, 2], options);
      assert.throws(
        () => ask({ costs: true }),
        ({ message, readings }) => {
          assert.match(message, /`cost: \{ 0: 0 \}`/);
          const { options } = readings.find((reading) => reading.options.cost);
          return ask({ costs: true, ...options }).cost === 3;
        },
      );
    });

    test("a maze that was disposed of says so", () => {
      const room = new Maze(ROOM);
      const planner = new Planner(room);
      room[Symbol.dispose]();
      room.dispose();
      refuses(() => room.solve(), /disposed/, "StateError");
      refuses(() => planner.advance(1), /disposed/, "StateError");
    });
  });
}

test("the small module refuses text, and says what reads it", () => {
  refuses(() => new small.Maze("S.E"), /import "gridways"/);
  refuses(() => new small.Maze(["S.", ".E"]), /import "gridways"/);
});

test("memory is freed by dispose, and by the collector", async () => {
  const glue = await import(new URL("wasm/maze.js", import.meta.resolve("gridways/maze")));
  const { memory } = await glue.default();
  // Each holds 1.3 MB, so forty that stayed would be 51.
  const make = () => new small.Maze(new Uint8Array(16e4).fill(2), { size: 400, costs: true });
  const before = memory.buffer.byteLength;
  for (let round = 0; round < 40; round++) make().dispose();
  for (let round = 0; round < 40; round++) {
    make();
    globalThis.gc();
    await sleep(1);
  }
  assert.ok(memory.buffer.byteLength - before < 13e6, `${memory.buffer.byteLength}`);
});

test("text, lines and a file's bytes are read", () => {
  const text = "S..\n##.\nE..";
  const bytes = new TextEncoder().encode(text);
  for (const grid of [text, text.split("\n"), bytes, bytes.buffer, Buffer.from(text)]) {
    assert.deepEqual([...maze.solve(grid).path], AROUND);
  }
  assert.ok(maze.check(text, "0,0 0,1 0,2 1,2 2,2 2,1 2,0").optimal);
});

test("in an array of drawn rows, blank rows and columns are floor", () => {
  for (const rows of [
    [" S#E", "    "],
    ["S#E", "", "# #"],
    [" S#E", " # #"],
  ]) {
    const shape = [rows.length, rows[0].length];
    assert.deepEqual(new maze.Maze(rows).shape, shape);
  }
  assert.equal(maze.solve(["S#E", "", "# #"]).steps, 4);
  refuses(() => maze.solve("S#E\n\n# #"), /`format: "drawn"`/);
  assert.deepEqual(new maze.Maze("\nS  #\n## E\n".split("\n")).shape, [2, 4]);
});

test("a cell in a message is spelled as an array", () => {
  const ask = () => maze.solve('{"grid":["S...E"],"from":[0,3]}');
  refuses(ask, /`from: \[0, 0\]`.*`from: \[0, 3\]`/);
  assert.throws(ask, ({ readings }) => `${readings[1].options.from}` === "0,3");
});

test("an end on water is refused for one question", () => {
  const map = "type octile\nheight 1\nwidth 3\nmap\nWWW\n";
  refuses(() => maze.reach(map, [0, 0], [0, 2]), /`open: "W"`/);
  assert.equal(new maze.Maze(map).reach([0, 0], [0, 2]), false);
});

test("a scenario file implies eight moves", () => {
  const scenario = "version 1\n0\tm.map\t2\t2\t0\t0\t1\t1\t1.41421356\n";
  assert.equal(maze.solveMany(open(2, 2), scenario)[0].steps, 1);
  assert.equal(maze.solveMany(open(2, 2), scenario, { moves: 4 })[0].steps, 2);
});

test("a ROS map is its text and its image", () => {
  const [yaml, image] = [
    read("examples/robot.yaml"),
    readFileSync(join(ROOT, "examples/robot.pgm")),
  ];
  refuses(() => new maze.Maze(yaml), /robot\.pgm.*`image`/);
  const text =
    "image: m.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
  const floor = new maze.Maze(text, { image: "P2 3 2 255 254 254 254 254 205 254\n" });
  assert.deepEqual(floor.cellAt(1.25, 2.25), [1, 0]);
  const { metres, pathXy } = floor.solve({ fromXy: [1.25, 2.25], toXy: [2.25, 2.25] });
  assert.deepEqual([metres, ...pathXy.subarray(0, 2)], [2, 1.25, 2.25]);
  assert.ok(new maze.Maze(yaml, { image }).regions().regions > 0);
});

test("notes go to onNote, and a reader's otherwise to the console", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const notes = [];
  const titled = "Level one\n#S#\n#.E\n";
  maze.reach(titled, [0, 0], { onNote: (note) => notes.push(note) });
  assert.match(notes.join("\n"), /skipped as a title\n.*on a wall/);
  assert.equal(warn.mock.callCount(), 0);
  assert.equal(new maze.Maze(titled).notes.length, 1);
  assert.equal(warn.mock.callCount(), 1);
});

test("each answer is drawn differently, and a picture reads back", () => {
  const room = new maze.Maze(ROOM);
  const answers = [
    undefined,
    room.solve(),
    room.solve({ anyAngle: true }),
    room.regions(),
    room.distances(),
  ];
  assert.equal(new Set(answers.map((answer) => room.draw({ answer }))).size, answers.length);
  assert.match(room.draw({ as: "text" }), /##/);
  assert.ok(maze.regions(room.draw({ as: "png" }), { onNote() {} }).regions > 0);
  refuses(() => new maze.Maze([[1]]).draw({ answer: room.distances() }), /not about a maze of 1x1/);
  refuses(() => new maze.Maze([[1]]).draw({ answer: room.solve() }), /off the 1x1/);
});
