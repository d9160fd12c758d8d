// JavaScript has Python's verbs, options and fields, both when it runs and in its types.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gridways from "gridways";
import { camelCase, ROOT, read } from "./support.js";

/** What only files and threads need. */
const LEFT_OUT = ["executor", "threads", "file", "save", "damaged"];
/** The arguments that are no options, and a value for each. */
const SUBJECTS = {
  grid: "[[1, 9]]",
  maze: "level",
  mazes: "[level]",
  queries: "[]",
  board: '"1 2/3 0"',
  boards: '["1 2/3 0"]',
  file: '"1 0 0"',
  nodes: "1",
};
/** The type of each of Python's answers, as the call that returns it. */
const ANSWERS = {
  "maze.Chokepoints": "level.chokepoints()",
  "maze.Count": "level.count()",
  "maze.DataSet": "maze.generate({ count: 1 })[0]",
  "maze.Distances": "level.distances()",
  "maze.Generated": "maze.generate()",
  "maze.Maze": "level",
  "maze.Planner": "planner",
  "maze.Reached": "level.cellsWithin()",
  "maze.Regions": "level.regions()",
  "maze.Solution": "level.solve()",
  "maze.Trace": "level.trace()",
  "maze.Verdict": "level.check([])",
  "tiles.Count": 'tiles.count("")',
  "tiles.DataSet": "tiles.generate({ count: 1 })[0]",
  "tiles.Generated": "tiles.generate()",
  "tiles.Solution": 'tiles.solve("")',
  "tiles.Verdict": 'tiles.check("", "")',
  "tiles.tables.TableInfo": "tiles.tables.build()",
  "walks.Counts": 'walks.count({ to: "each" })',
  "walks.Distances": "walks.distances()",
  "walks.Recurrence": "walks.recurrence()",
  "walks.Solution": "walks.solve()",
};
/** Python's walks share the class of a maze's distances, but these have no value there. */
const ONLY_IN_MAZES = [
  "walks.Distances.flow",
  "walks.Distances.nearest_source",
  "walks.Distances.path",
];
const PRELUDE = "const level = new maze.Maze([[1, 9]]), planner = new maze.Planner(level);";

const spelled = (name) => camelCase(name.replace(/^start(_xy)?$/, "from$1"));

const lines = [
  ...read("python/tests/api.txt").matchAll(
    /^gridways\.((?:maze|tiles|walks)\.[\w.]+)(?:\((.*)\))?$/gm,
  ),
];

/** Each verb with options, as a function from those to the text of a call. */
const verbs = lines.flatMap(([, path, signature = ""]) => {
  const parameters = signature
    .replace(/\(.*?\)/g, "")
    .split(", ")
    .map((it) => it.split("=")[0]);
  const isMethod = parameters[0] === "self";
  const isOurs = !isMethod || /^maze\.(Maze|Planner)\./.test(path);
  if (!isOurs || !parameters.some((it) => it.startsWith("*"))) return [];
  const names = parameters.filter((it) => it !== "self" && !it.startsWith("*"));
  const solution = path.startsWith("maze") ? "[[0, 0]]" : '"R"';
  const subjects = { ...SUBJECTS, solution, solutions: `[${solution}]` };
  const leading = names.filter((name) => name in subjects).map((name) => subjects[name]);
  const options = names.filter((name) => !(name in subjects));
  const callee = path.endsWith(".__init__")
    ? `new ${path.replace(".__init__", "")}`
    : camelCase(path.replace("maze.Maze.", "level.").replace("maze.Planner.", "planner."));
  const call = (name) => `${callee}(${[...leading, `{ ${name}: undefined }`].join(", ")})`;
  return [{ path, call, options: options.filter((it) => !LEFT_OUT.includes(it)).map(spelled) }];
});

/** The message of what the call throws, if anything. */
function complaint(call) {
  try {
    new Function("maze", "tiles", "walks", PRELUDE + call)(
      gridways.maze,
      gridways.tiles,
      gridways.walks,
    );
    return "";
  } catch (error) {
    if (error instanceof gridways.InputError) return error.message;
    throw error;
  }
}

test("Python's verbs were found", () => assert.ok(verbs.length > 35));

for (const { path, call, options } of verbs) {
  test(`${path} takes Python's options, and refuses others`, () => {
    assert.match(complaint(call("nonsense")), /unknown option 'nonsense'/);
    assert.deepEqual(
      options.filter((name) => /unknown option/.test(complaint(call(name)))),
      [],
    );
  });
}

test("the types have Python's options and fields and the module's options, and refuse others", () => {
  // Each query has its own ends, so the types of a batch leave those options out.
  const listed = ({ path, call }) =>
    complaint(call("nonsense"))
      .replace(/.* takes /, "")
      .split(", ")
      .filter((name) => !(/^(maze|walks).*_many$/.test(path) && /^(from|to)/.test(name)));
  const calls = verbs.flatMap(({ path, call, options }) => [
    ...[...options, ...listed({ path, call })].map(call),
    `// @ts-expect-error\n${call("nonsense")}`,
  ]);
  const fields = lines.flatMap(([, path]) => {
    const [, owner, member] = path.match(/^(.*\.[A-Z]\w+)\.(\w+)$/) ?? [];
    // Answers are plain data here, and each board has a `draw` that takes them.
    const isDrawing = member === "draw" || member === "text";
    if (
      !owner ||
      isDrawing ||
      [...LEFT_OUT, "__init__"].includes(member) ||
      ONLY_IN_MAZES.includes(path)
    )
      return [];
    assert.ok(ANSWERS[owner], `${owner} has no counterpart`);
    return `${ANSWERS[owner]}.${/Maze|Planner/.test(owner) ? camelCase(member) : spelled(member)}`;
  });
  const folder = join(import.meta.dirname, "node_modules/.checks");
  mkdirSync(folder, { recursive: true });
  const source = ['import { maze, tiles, walks } from "gridways"', PRELUDE, ...calls, ...fields];
  writeFileSync(join(folder, "surface.mts"), source.join(";\n"));
  const flags = "--ignoreConfig --noEmit --strict --module nodenext --target esnext".split(" ");
  const files = [join(folder, "surface.mts"), join(import.meta.dirname, "types.ts")];
  const done = spawnSync(join(ROOT, "node_modules/.bin/tsc"), [...flags, ...files], {
    encoding: "utf8",
  });
  assert.equal(done.status, 0, done.stdout + done.stderr);
});
