// Puzzles and walks, in the forms that only JavaScript has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { maze, tiles, walks } from "gridways";
import { refuses } from "./support.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";

test("every form of board is the same puzzle", () => {
  const flat = [1, 2, 3, 4, 5, 6, 0, 7, 8];
  const rows = [flat.slice(0, 3), flat.slice(3, 6), flat.slice(6)];
  const boards = [
    rows,
    flat,
    Uint8Array.from(flat),
    Uint32Array.from(flat),
    Buffer.from("1 2 3/4 5 6/0 7 8"),
  ];
  for (const board of boards) assert.equal(tiles.solve(board).moves, "RR");
  assert.deepEqual(
    tiles.solveMany(boards).map((found) => found.moves),
    Array(5).fill("RR"),
  );
  assert.equal(tiles.solve([1, 2, 3, 0, 4, 5], { size: [2, 3] }).moves, "RR");
  assert.equal(tiles.solve("1 2 3/4 5 6/7 8 0", rows).moves, "LL");
  refuses(() => tiles.solve([1, 2, 3, 0, 4, 5]), /`size/);
  refuses(
    () =>
      tiles.solveMany([
        flat,
        [
          [1, 1],
          [2, 0],
        ],
      ]),
    /^board 2/,
  );
  refuses(() => tiles.solveMany([flat, null]), /^board 2/);
});

test("a solution passes the check in each form", () => {
  const found = tiles.solve(HARDEST);
  for (const moves of [found, found.moves, [...found.moves]]) {
    assert.deepEqual(tiles.check(HARDEST, moves), { valid: true, length: 31, moves: found.moves });
  }
  assert.equal(tiles.check(HARDEST, "D").valid, false);
  assert.equal(tiles.countMany([HARDEST])[0].count, 40n);
});

test("a generated board is a board", () => {
  const made = tiles.generate([2, 4], { length: 20, count: 3 });
  assert.deepEqual(
    tiles.solveMany(made).map((found) => found.length),
    [20, 20, 20],
  );
});

test("tables are built, listed and freed", () => {
  const built = tiles.tables.build([3, 4]);
  assert.deepEqual(tiles.tables.list([3, 4]), [built]);
  assert.deepEqual([tiles.tables.clear([3, 4]), tiles.tables.list([3, 4])], [[built], []]);
});

test("a board for walks is a size, a grid or a maze", () => {
  const keypad = [
    [1, 1, 1],
    [1, 1, 1],
    [1, 1, 1],
    [0, 1, 0],
  ];
  const boards = [
    { board: keypad },
    { board: new maze.Maze(keypad) },
    { board: "...\n...\n...\n#.#" },
    { board: Uint8Array.from(keypad.flat()), size: [4, 3] },
    {
      board: [4, 3],
      block: [
        [3, 0],
        [3, 2],
      ],
    },
  ];
  for (const board of boards) assert.equal(walks.count("any", "any", { ...board, steps: 2 }), 46n);
  refuses(() => walks.count({ board: 8, wall: 1 }), /`wall` is only for/);
  refuses(() => walks.count({ piece: "king", offsets: [[0, 1]] }), /`piece` and `offsets`/);
});

test("big numbers are BigInt both ways", () => {
  assert.equal(walks.count({ to: [7, 7], steps: 10n ** 18n, mod: 998244353 }), 828306413n);
  refuses(() => walks.count({ steps: 1e18, mod: 7 }), /`steps`: .*rounded/);
  assert.equal(
    walks.count({
      board: "infinite",
      offsets: [
        [0, 1],
        [1, 0],
      ],
      steps: 200,
    }),
    2n ** 200n,
  );
  assert.deepEqual(walks.recurrence({ board: [1, 4], piece: "wazir" }).denominator, [1n, -1n, -1n]);
  assert.deepEqual(walks.chance({ board: 3, steps: 2 }), {
    numerator: 1n,
    denominator: 16n,
    decimal: 0.0625,
  });
  assert.equal(walks.expect([0, 0], [1, 1], { board: 3 }).decimal, Infinity);
});

test("a far cell of the infinite board does not wrap", () => {
  const far = 2 ** 40;
  const { path } = walks.solve([far, 0], [far + 2, 1], { board: "infinite" });
  assert.deepEqual(path, Float64Array.of(far, 0, far + 2, 1));
});

test("puzzles and walks are drawn with their answers", () => {
  const gif = tiles.draw(HARDEST, { answer: tiles.solve(HARDEST), as: "gif" });
  assert.ok(gif.length > tiles.draw(HARDEST, { as: "gif" }).length);
  const question = { board: 3, piece: "king", to: "each", steps: 2 };
  assert.match(walks.draw({ ...question, answer: walks.count(question), as: "text" }), /3\s+2\s+2/);
  const answer = walks.sample({ steps: 5, seed: 1 });
  assert.notEqual(walks.draw({ answer }), walks.draw());
});

test("self-avoiding walks are listed, and as many as are counted", () => {
  const question = { board: [2, 3], piece: "wazir", to: [1, 2], selfAvoiding: true };
  const letters = (more) =>
    walks.list({ ...question, path: "letters", ...more }).map((walk) => walk.moves);
  assert.deepEqual(letters(), ["DRR", "DRURD", "RDR", "RRD"]);
  assert.deepEqual([letters({ count: 1 }), letters({ count: 0 })], [["DRR"], []]);
  assert.deepEqual([walks.count(question), letters({ steps: 4 })], [4n, []]);
  assert.equal(walks.count({ board: 6, tour: true, closed: true, undirected: true }), 9862n);
  refuses(() => walks.list({ steps: 20, memoryLimit: "8M" }), /memory limit/, "StoppedError");
});

test("a series to each cell is the table after each move", () => {
  const question = { board: [2, 3], to: "each" };
  assert.deepEqual(
    walks.series({ ...question, steps: 2 }),
    [0, 1, 2].map((steps) => walks.count({ ...question, steps })),
  );
});

test("puzzles take partial goals, repeated tiles, pairs and multi-tile moves", () => {
  const fringe = [1, 2, 3, 4, "*", "*", 7, "*", "*"];
  assert.equal(tiles.solve("8 6 7/2 5 4/3 0 1", fringe).length, 26);
  const board = Uint8Array.of(3, 0, 2, 2, 2, 1, 1, 3, 1);
  assert.equal(tiles.solve(board, [1, 1, 1, 2, 2, 2, 3, 3, 0]).length, 19);
  assert.throws(() => tiles.solve(board), /repeated/);
  const pairs = ["1 2/3 0", "1 2/0 3", "0 1/1 2", "1 */* *"];
  assert.deepEqual([...tiles.lengths(pairs, "next")], [1, 1]);
  const answer = tiles.check("3x3 U2L2", [2, 6], { metric: "mtm", explain: true });
  assert.deepEqual([answer.moves, answer.lost], ["R2D2", [0, 0]]);
  assert.match(tiles.draw("3x3 U2L2", { answer, metric: "mtm", as: "text" }), /2 D2/);
});

test("queries about walks are arrays or a file", () => {
  const lists = [
    [
      ["a8", "h1"],
      [[0, 0], "c7"],
    ],
    [
      [0, 0, 7, 7],
      [0n, 0n, 1n, 2n],
    ],
    "a8 h1\na8 c7",
  ];
  for (const queries of lists) {
    assert.deepEqual(walks.countMany(queries, { board: 8 }), [108n, 1n]);
    assert.deepEqual(walks.reachMany(queries, { board: 8, steps: 1 }), [false, true]);
    assert.equal(walks.solveMany(queries, { board: 8 })[0].steps, 6);
  }
  assert.deepEqual(walks.expectMany([]), []);
  refuses(() => walks.countMany([["a1", "b2", "c3"]]), /pairs of cells/);
  refuses(() => walks.countMany([["a1", "z9"]], { board: 8 }), /line 1.*off the/);
});
