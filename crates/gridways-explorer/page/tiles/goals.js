// Making a partial goal by clicking the tiles that have to be home.

/** @import { Puzzle } from "./puzzle.js" */

/**
 * Whether a goal has a `*` or repeats a tile.
 * @param {Puzzle} goal
 */
export const isPartial = ({ tiles }) => tiles.includes("*") || new Set(tiles).size < tiles.length;

/**
 * The goal after a click on a tile, or `undefined` if that leaves no tile picked. The first click on a
 * whole goal keeps only that tile.
 * @param {Puzzle} goal
 * @param {(number | "*")[]} homes a whole goal's tiles, which say where a picked tile belongs
 * @param {number} tile
 */
export function toggled(goal, homes, tile) {
  const picked = goal.tiles.map((own) => (isPartial(goal) ? own : "*"));
  const tiles = picked.map((own) => (own === tile ? "*" : own));
  if (!picked.includes(tile)) {
    // A goal that was typed may have given this tile's home to another.
    const home = homes.indexOf(tile);
    tiles[tiles[home] === "*" ? home : tiles.indexOf("*")] = tile;
  }
  return tiles.some((own) => own !== "*") ? goal.with(tiles) : undefined;
}
