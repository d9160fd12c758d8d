// What a user's compiler makes of the package. surface.test.js compiles this, and nothing runs it.

import { InputError, init, maze, tiles, walks } from "gridways";
import * as small from "gridways/maze";

await Promise.all([init(), small.init(new URL("maze.wasm", import.meta.url))]);

using level = new small.Maze(new Uint8Array(4), { size: [2, 2], wall: 1, moves: 8 });
export const path: Int32Array | undefined = level.solve([0, 0], [1, 1], { path: "waypoints" }).path;
export const flow: Int8Array | Int32Array = level.distances([[0, 0]], { maxCost: 3 }).flow;
export const picture: Uint8Array = new maze.Maze("S.E").draw({ as: "png" });
export const svg: string = tiles.draw("1 2/3 0");
export const count: bigint = walks.count({ to: [7, 7], steps: 10 });
export const counts: bigint[] = walks.count({ to: "each", steps: 10n }).counts;
export const steps: number | undefined = maze.generate([9, 9]).steps;
export const several: number = maze.generate({ size: 9, count: 3 }).length;
export const cases: string = tiles.generate(3, { judge: true, count: 2 });
export const tables: bigint[] = walks.series({ to: "each", steps: 2 })[0].counts;
export const code: string = new InputError("").code;

// @ts-expect-error The small module reads no text.
new small.Maze("S.E");
// @ts-expect-error There is no such method.
level.solve([0, 0], [1, 1], { method: "guess" });
// @ts-expect-error A cell is no object.
level.solve({ x: 0, y: 0 }, [1, 1]);
// @ts-expect-error A count is a BigInt.
export const rounded: number = walks.count({ steps: 1 });
