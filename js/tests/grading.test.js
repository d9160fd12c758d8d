// Data sets: making them, asking each of their mazes or boards, and grading answers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { maze, tiles } from "gridways";
import * as small from "gridways/maze";
import { BINARY, refuses } from "./support.js";

await small.init();

const SET = { size: 9, ends: "random", length: [6, 20], unreachable: 0.3, seed: 2, count: 12 };
const validity = (verdicts) => verdicts.map((verdict) => verdict.valid);

for (const [entry, verbs] of Object.entries({ maze, small })) {
  test(`${entry}: each maze of a set is asked and graded`, () => {
    const made = verbs.generate(SET);
    const reachable = made.map((one) => one.reachable);
    assert.ok(reachable.includes(true) && reachable.includes(false));
    assert.deepEqual(verbs.reachEach(made), reachable);
    const found = verbs.solveEach(made, { path: "letters" });
    assert.deepEqual(
      found.map((one) => one.moves?.length),
      made.map((one) => one.steps),
    );
    assert.ok(verbs.checkEach(made, found).every((verdict) => verdict.optimal));
    refuses(() => verbs.checkEach(made, found.slice(1)), /number 12 and the solutions 11/);
    refuses(() => verbs.countEach([made[0], [[1], []]]), /^maze 2: row 1/);
  });

  test(`${entry}: a lenient check makes a verdict of what it cannot read`, () => {
    const attempts = ["RR", ["right", "right"], { moves: "R2" }, "no idea", null, [0.5, 1], {}];
    const mazes = attempts.map(() => [[1, 1, 9]]);
    assert.deepEqual(
      validity(verbs.checkEach(mazes, attempts, { lenient: true })),
      attempts.map((_, at) => at < 3),
    );
    for (const attempt of attempts.slice(3)) refuses(() => verbs.check(mazes[0], attempt), /./);
  });

  test(`${entry}: a grid's own ends are used, even one alone`, () => {
    assert.equal(verbs.solve({ grid: [[1, 1, 9]], from: [0, 1] }).steps, 1);
    assert.equal(verbs.solve({ grid: [[1, 1, 9]], to: [0, 1] }).steps, 1);
  });
}

test("files of mazes and of attempts are read", () => {
  const flags = "--size 9 --ends random --length 6..20 --unreachable 0.3 --seed 2 --count 12";
  const file = execFileSync(BINARY, `maze generate ${flags} --json`.split(" "));
  assert.deepEqual(maze.solveEach(file), maze.solveEach(maze.generate(SET)));
  assert.deepEqual(maze.reachEach("S.E"), [true]);
  const mazes = ["S.E", "S.E"];
  assert.deepEqual(validity(maze.checkEach(mazes, "RR\nno\n", { lenient: true })), [true, false]);
  refuses(() => maze.checkEach([new small.Maze([[1, 9]])], "R"), /make it with "gridways"/);
});

test("letters and traces are drawn from their own start", () => {
  const room = new maze.Maze("S..\n##.\nE..");
  const drawn = (answer) => room.draw({ answer, as: "text" });
  assert.equal(drawn(room.solve([0, 2], { path: "letters" })), drawn(room.solve([0, 2])));
  const trace = room.trace([0, 2], [2, 2], { method: "bfs" });
  assert.deepEqual(
    [trace.from, trace.to, trace.cells.length],
    [[0, 2], [[2, 2]], 2 * trace.touched],
  );
  assert.ok(room.draw({ answer: trace, as: "gif" }).length > room.draw({ as: "gif" }).length);
});

test("puzzles are labelled and graded", () => {
  const asked = { length: "4..9", unsolvable: 0.4, distinct: true, count: 10 };
  const made = tiles.generate(3, asked);
  assert.deepEqual(
    tiles.lengths([...made, "1 2/0 3"]),
    Int32Array.of(...made.map((one) => one.length ?? -1), 1),
  );
  assert.deepEqual(
    tiles.judge(tiles.generate(3, { ...asked, judge: true })),
    made.map((one) => one.solvable),
  );
  assert.ok(
    tiles.checkMany(made, tiles.solveMany(made), { optimal: true }).every((it) => it.optimal),
  );
  const boards = ["1 2/0 3", "1 2/0 3"];
  for (const attempts of [["→", null], "R\nno idea\n"]) {
    assert.deepEqual(validity(tiles.checkMany(boards, attempts, { lenient: true })), [true, false]);
    refuses(() => tiles.checkMany(boards, attempts), /(solution|line) 2/);
  }
});
