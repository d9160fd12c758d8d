// The tiles view: play the puzzle, and see after each move whether and how it can be solved.

import { remember } from "../shared/address.js";
import { Refusal } from "../shared/api.js";
import { showCommands } from "../shared/commands.js";
import {
  button,
  download,
  element,
  input,
  make,
  onClick,
  onKey,
  onSubmit,
  select,
  write,
  writeVerdict,
} from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { counted, showCount } from "../shared/numbers.js";
import { Player } from "../shared/player.js";
import { Puzzle } from "./puzzle.js";
import { Tray } from "./tray.js";

/** @import { Asker } from "../shared/inquiry.js" */
/** @typedef {{start: Puzzle, moves: string, bound: number}} Plan a solution, and the least it can be */

/** One of the two 3x3 boards that are farthest from the goal. */
const EXAMPLE = "8 6 7/2 5 4/3 0 1";
/** @type {Record<string, string>} the tile slides as the arrow points, so the blank goes against it */
const KEYS = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };
/** @type {Record<string, string>} */
const TILE_GOES = { U: "down", D: "up", L: "right", R: "left" };
const LETTERS_SHOWN = 120;
/** The last answer stays up this long, so that a quick one replaces it without a blink. */
const BLINK_MS = 150;

const tray = new Tray("tiles-tray", (tile) => play(game?.puzzle.movesFor(tile) ?? ""));
const goalTray = new Tray("tiles-goal-tray");
const player = new Player("tiles-player", followPlan);
const answering = new Inquiry("tiles-status");
const setting = new Inquiry("tiles-setup-status");
const exporting = new Inquiry("tiles-export-status");

/** @type {{puzzle: Puzzle, goal: Puzzle, goalName: string, played: number} | undefined} */
let game;
/** @type {Plan | undefined} */
let plan;

function flags() {
  return { board: `${game?.puzzle}`, goal: game?.goalName !== "last" && game?.goalName };
}

function showPosition() {
  if (!game) return;
  tray.show(game.puzzle, game.goal);
  input("tiles-board").value = `${game.puzzle}`;
  write("tiles-played", showCount(game.played));
  write("tiles-advice", "");
  remember("tiles", flags());
  showCommands(
    "tiles-commands",
    ["tiles reach", "tiles solve"].map((verb) => ({ verb, flags: flags() })),
  );
}

/** @param {Plan | undefined} next */
function setPlan(next) {
  plan = next;
  const steps = plan?.moves.length ?? 0;
  player.load(steps, Math.max(4, steps / 30));
  showPlan();
}

function showPlan() {
  const [moves, at] = [plan?.moves ?? "", player.at];
  const first = at - (at % LETTERS_SHOWN);
  const end = first + LETTERS_SHOWN;
  element("tiles-moves").replaceChildren(
    make("span", "done", first ? "…" : "", moves.slice(first, at)),
    make("mark", "", moves.slice(at, at + 1)),
    moves.slice(at + 1, end),
    end < moves.length ? "…" : "",
  );
  const left = moves.length - at;
  button("tiles-hint").disabled = button("tiles-gif").disabled = !left;
  if (!plan) return write("tiles-left", "–");
  const least = Math.min(left, Math.max(1, plan.bound - at));
  write("tiles-left", `${least < left ? `${showCount(least)} to ` : ""}${showCount(left)}`);
  if (left) writeVerdict("tiles-verdict", `Solvable in ${counted(left, "move")}`);
  else writeVerdict("tiles-verdict", "Solved");
}

/** @param {Asker} ask */
async function showParity(ask) {
  const reach = await ask.explained({ verb: "tiles reach", flags: flags() });
  write("tiles-reason", `${reach.note}.`);
  return reach.reachable;
}

function solve() {
  if (!game) return;
  const start = game.puzzle;
  plan = undefined;
  player.pause();
  answering.run(async (ask) => {
    let slow = 0;
    try {
      if (!(await showParity(ask))) return showNoPlan("Cannot be solved", true);
      slow = setTimeout(() => showNoPlan("Solvable"), BLINK_MS);
      const { moves, lower_bound } = await ask.json({ verb: "tiles solve", flags: flags() });
      if (moves === undefined) showNoPlan("Solvable");
      else setPlan({ start, moves, bound: lower_bound });
    } catch (thrown) {
      if (thrown instanceof Refusal) showNoPlan("No answer");
      throw thrown;
    } finally {
      clearTimeout(slow);
    }
  });
}

/** @param {string} verdict */
function showNoPlan(verdict, isNo = false) {
  setPlan(undefined);
  writeVerdict("tiles-verdict", verdict, isNo);
}

/**
 * What is left of a solution is a solution, and the shortest if the whole was.
 * @param {number} at
 */
function followPlan(at) {
  if (!game || !plan) return;
  game.puzzle = plan.start.after(plan.moves.slice(0, at));
  showPosition();
  showPlan();
  answering.follow(showParity);
}

/** @param {string} moves */
function play(moves) {
  if (!game || !moves) return;
  game.played += moves.length;
  if (plan?.moves.startsWith(moves, player.at)) {
    player.seek(player.at + moves.length);
    return;
  }
  game.puzzle = game.puzzle.after(moves);
  showPosition();
  solve();
}

function hint() {
  const move = plan?.moves[player.at];
  const tile = move && game?.puzzle.tileFor(move);
  if (!move || !tile) return;
  player.pause();
  tray.hint(tile, TILE_GOES[move]);
  write("tiles-advice", `Slide ${tile} ${TILE_GOES[move]}`);
}

/**
 * Starts a game from a board and a goal as typed, which the library reads.
 * @param {Asker} ask
 * @param {string} board
 * @param {string} goalName
 */
async function begin(ask, board, goalName) {
  const read = await ask.json({ verb: "tiles read", flags: { board, goal: goalName } });
  const [puzzle, goal] = [new Puzzle(read.board), new Puzzle(read.goal)];
  game = { puzzle, goal, goalName: goalName.trim() || "last", played: 0 };
  input("tiles-goal").value = game.goalName;
  const [sizes, size] = [select("tiles-size"), `${puzzle.rows}x${puzzle.cols}`];
  if (![...sizes.options].some(({ value }) => value === size)) sizes.add(new Option(size));
  sizes.value = size;
  goalTray.show(goal, goal);
  showPosition();
  solve();
}

function shuffle() {
  const [size, seed] = [select("tiles-size").value, Math.floor(Math.random() * 1e9)];
  // A goal typed out as a board suits only its own size.
  const suits =
    !/\d/.test(game?.goalName ?? "") || size === `${game?.goal.rows}x${game?.goal.cols}`;
  const goal = (suits && game?.goalName) || "last";
  setting.run(async (ask) => {
    const { board } = await ask.json({ verb: "tiles generate", flags: { size, seed, goal } });
    if (board) await begin(ask, `${new Puzzle(board)}`, goal);
  });
}

/** @param {string} medium */
function exportAs(medium) {
  exporting.run(async (ask) => {
    const verb = medium === "gif" ? "tiles solve" : "tiles read";
    download(await ask.picture({ verb, flags: { ...flags(), draw: medium } }), `tiles.${medium}`);
  });
}

onKey(document.body, (key) => {
  if (element("tiles-view").hidden || document.activeElement?.matches("input, select"))
    return false;
  if (key === "h") hint();
  else if (!KEYS[key]) return false;
  else if (game?.puzzle.tileFor(KEYS[key])) play(KEYS[key]);
  return true;
});
onSubmit("tiles-setup", () => {
  player.pause();
  setting.run((ask) => begin(ask, input("tiles-board").value, input("tiles-goal").value));
});
onClick("tiles-hint", hint);
onClick("tiles-shuffle", shuffle);
select("tiles-size").onchange = shuffle;
onClick("tiles-svg", () => exportAs("svg"));
onClick("tiles-gif", () => exportAs("gif"));

/** @param {URLSearchParams} given */
export function enter(given) {
  if (game && !given.size) {
    showPosition();
    solve();
    return;
  }
  const [board, goal] = [given.get("board") ?? EXAMPLE, given.get("goal") ?? "last"];
  setting.run((ask) =>
    begin(ask, board, goal).catch(async (thrown) => {
      if (!game && thrown instanceof Refusal) await begin(ask, EXAMPLE, "last");
      [input("tiles-board").value, input("tiles-goal").value] = [board, goal];
      throw thrown;
    }),
  );
}

export function leave() {
  player.pause();
  setting.cancel();
  answering.cancel();
}
