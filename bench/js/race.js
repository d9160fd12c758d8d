// Times gridways/maze beside one peer on one map, for suites/javascript.py.
// `node race.js WORK MAP` prints the seconds of each for a query, and for getting ready, as JSON.

import { readFileSync } from "node:fs";
import EasyStar from "easystarjs";
import { init, Maze } from "gridways/maze";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

const ROUNDS = 3;
const COSTS = { ".": 1, S: 2, W: 4, T: 6 };

const [work, file] = process.argv.slice(2);
const lines = (path) => readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);
const symbols = lines(file)
  .slice(4)
  .map((row) => [...row]);
const walls = symbols.map((row) => row.map((symbol) => Number(!".GS".includes(symbol))));
const scenario = lines(`${file}.scen`)
  .slice(1)
  .map((line) => line.split(/\s+/).slice(4, 8).map(Number));

/** About `count` queries, spread evenly over the scenario, as `[from, to]`. */
function sample(count) {
  const step = Math.ceil(scenario.length / count);
  const chosen = scenario.filter((_, at) => at % step === step >> 1);
  return chosen.map(([x, y, toX, toY]) => [
    [y, x],
    [toY, toX],
  ]);
}

function seconds(run) {
  const began = performance.now();
  const result = run();
  return [(performance.now() - began) / 1000, result];
}

/** A side that gets ready once, and then gives each path's cost. */
function ours(grid, rules, options) {
  return () => {
    const maze = new Maze(grid, rules);
    maze.prepare();
    return (from, to) => maze.solve(from, to, options).cost;
  };
}

function pathfinding(Finder) {
  const grid = new PF.Grid(walls);
  const finder = new Finder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  return ([y, x], [toY, toX]) => PF.Util.pathLength(finder.findPath(x, y, toX, toY, grid.clone()));
}

function l1() {
  const planner = createPlanner(ndarray(walls.flat(), [walls.length, walls[0].length]));
  return (from, to) => planner.search(from[0], from[1], to[0], to[1], []);
}

function easystar(costs) {
  const finder = new EasyStar.js();
  finder.setGrid(costs);
  finder.setAcceptableTiles(Object.values(COSTS));
  for (const cost of Object.values(COSTS)) finder.setTileCost(cost, cost);
  finder.enableSync();
  return ([y, x], [toY, toX]) => {
    let total;
    finder.findPath(x, y, toX, toY, (path) => {
      total = path?.slice(1).reduce((sum, cell) => sum + costs[cell.y][cell.x], 0);
    });
    finder.calculate();
    return total;
  };
}

const terrain = symbols.map((row) => row.map((symbol) => COSTS[symbol] ?? 0));
const [queries, sides] = {
  eight: () => [
    sample(12),
    {
      ours: ours(walls, { wall: 1, moves: 8 }),
      peer: () => pathfinding(PF.AStarFinder),
      jps: () => pathfinding(PF.JumpPointFinder),
    },
  ],
  four: () => [
    sample(1000),
    {
      ours: ours(walls, { wall: 1 }, { path: "waypoints" }),
      indexed: ours(walls, { wall: 1, index: true }, { path: "waypoints" }),
      peer: l1,
    },
  ],
  terrain: () => [
    sample(60),
    { ours: ours(terrain, { costs: true }), peer: () => easystar(terrain) },
  ],
}[work]();

await init();
const [times, solvers, answers] = [{}, {}, {}];
for (const [name, getReady] of Object.entries(sides)) {
  [times[`${name}_ready`], solvers[name]] = seconds(getReady);
}
// The sides take turns, so a slow spell hits them all. A fast one repeats its pass, which also
// gives the engine time to optimise it.
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, solve] of Object.entries(solvers)) {
    for (let spent = 0; spent < 0.1; ) {
      const [time, costs] = seconds(() => queries.map(([from, to]) => solve(from, to)));
      times[name] = Math.min(times[name] ?? Infinity, time / queries.length);
      answers[name] = costs;
      spent += time;
    }
  }
}
for (const [name, costs] of Object.entries(answers)) {
  const at = costs.findIndex((cost, at) => !(Math.abs(cost - answers.ours[at]) < 1e-6));
  if (at >= 0) throw new Error(`${queries[at]}: ${name} has ${costs[at]}, not ${answers.ours[at]}`);
}
console.log(JSON.stringify(times));
