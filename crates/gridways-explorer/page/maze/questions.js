// The command lines that a maze and its settings stand for.

import { toFile } from "./file.js";

/** @import { Flags, Question } from "../shared/api.js" */
/** @import { Maze } from "./model.js" */

/**
 * How the rat moves, and how big it is.
 * @param {Maze} maze
 */
export function rules({ settings: { corners, radius } }) {
  return {
    moves: corners && 8,
    "cut-corners": corners !== "never" && corners,
    radius: Number(radius) !== 0 && radius,
  };
}

/**
 * A question is left out if it needs a mark that is not placed, if its setting is off, or if it has
 * no meaning with keys.
 * @param {Maze} maze
 */
export function questionsAbout(maze) {
  const [file, flags, { shade, anyAngle, chokepoints }] = [
    toFile(maze),
    rules(maze),
    maze.settings,
  ];
  /** @type {(verb: string, flags: Flags) => Question} */
  const about = (verb, flags) => ({ verb: `maze ${verb}`, file, flags });
  const [hasCheese, hasEnds] = [maze.to.length > 0, !maze.missing];
  const towardsCheese = { ...flags, from: maze.to.map(String), reverse: hasCheese };
  const straight = { radius: flags.radius, "any-angle": true };
  return {
    solve: hasEnds ? about("solve", flags) : undefined,
    count: hasEnds ? about("count", flags) : undefined,
    regions: maze.hasKeys ? undefined : about("regions", flags),
    distances: shade === "distances" ? about("distances", towardsCheese) : undefined,
    anyAngle: hasEnds && anyAngle ? about("solve", straight) : undefined,
    chokepoints: hasEnds && chokepoints ? about("chokepoints", flags) : undefined,
  };
}

/**
 * @param {Question} question
 * @param {Flags} more
 */
export const withFlags = (question, more) => ({
  ...question,
  flags: { ...question.flags, ...more },
});

/**
 * The question for a picture of the maze with all that the view shows on it.
 * @param {Maze} maze
 * @param {string} medium
 * @returns {Question}
 */
export function pictureOf(maze, medium) {
  const { shade, anyAngle, chokepoints } = maze.settings;
  const flags = { ...rules(maze), shade, "any-angle": anyAngle, chokepoints, draw: medium };
  return { verb: "maze picture", file: toFile(maze), flags };
}
