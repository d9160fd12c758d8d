// The tiles view: play the puzzle, and see after each move whether and how it can be solved.

import { checkNames, remember } from "../shared/address.js";
import { Refusal } from "../shared/api.js";
import { showCommands } from "../shared/commands.js";
import {
  button,
  download,
  element,
  input,
  isTyping,
  make,
  onClick,
  onKey,
  onSubmit,
  revealAnswer,
  select,
  write,
  writeVerdict,
} from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { counted, showCount } from "../shared/numbers.js";
import { Player } from "../shared/player.js";
import { isPartial, toggled } from "./goals.js";
import { compare, comparisons } from "./heuristics.js";
import { Puzzle } from "./puzzle.js";
import { Tray } from "./tray.js";

/** @import { Asker } from "../shared/inquiry.js" */
/** @typedef {{start: Puzzle, moves: string, bound: number}} Plan a solution, and a lower bound */

/** One of the two 3x3 boards that are farthest from the goal. */
const EXAMPLE = new Puzzle([
  [8, 6, 7],
  [2, 5, 4],
  [3, 0, 1],
]);
/** @type {Record<string, string>} the blank's move for each key; the tile follows the arrow */
const KEYS = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };
/** @type {Record<string, string>} */
const TILE_GOES = { U: "down", D: "up", L: "right", R: "left" };
const LETTERS_SHOWN = 120;
/** The last answer stays up this long, so that a quick one replaces it without flicker. */
const KEEP_STALE_MS = 150;

const tray = new Tray("tiles-tray", (tile) =>
  isPicking() ? pick(tile) : play(game.puzzle.movesFor(tile)),
);
const goalTray = new Tray("tiles-goal-tray");
const player = new Player("tiles-player", followPlan);
const answering = new Inquiry("tiles-status");
const setting = new Inquiry("tiles-setup-status");
const exporting = new Inquiry("tiles-export-status");

let game = { puzzle: EXAMPLE, goal: EXAMPLE.with(lastGoal(EXAMPLE)), goalName: "last", played: "" };
/** The latest whole goal, from which clicks pick the tiles of a partial one. */
let whole = { name: game.goalName, tiles: game.goal.tiles };
/** @type {Plan | undefined} */
let plan;

/** @param {Puzzle} puzzle */
function lastGoal({ tiles }) {
  return tiles.map((_, at) => (at + 1) % tiles.length);
}

const isPicking = () => element("tiles-pick").ariaPressed === "true";

function flags() {
  return { board: `${game.puzzle}`, goal: game.goalName !== "last" && game.goalName };
}

/** The flags of `tiles solve`, which also takes the metric. */
function solveFlags() {
  return { ...flags(), metric: input("tiles-mtm").checked && "mtm" };
}

/**
 * The number of moves in the chosen metric. In multi-tile moves, a run of one letter is one move.
 * @param {string} letters one for each tile that slides
 */
function countMoves(letters) {
  return (input("tiles-mtm").checked ? letters.replace(/(.)\1+/g, "$1") : letters).length;
}

function showPosition() {
  tray.show(game.puzzle, game.goal);
  // Until the position changes, the field keeps what was typed in it.
  const field = input("tiles-board");
  if (field.defaultValue !== `${game.puzzle}`) field.value = field.defaultValue = `${game.puzzle}`;
  write("tiles-position", game.puzzle.describe());
  exporting.cancel();
  write("tiles-played", showCount(countMoves(game.played)));
  write("tiles-advice", "");
  remember("tiles", solveFlags());
  showQuestions();
}

function showQuestions() {
  const compared = comparisons(flags());
  const asked = [
    { verb: "tiles reach", flags: flags() },
    { verb: "tiles solve", flags: solveFlags() },
  ];
  showCommands("tiles-commands", [...asked, ...compared]);
  compare(compared);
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
  const left = countMoves(moves.slice(at));
  if (!plan) return write("tiles-left", "–");
  offerSolution(left > 0);
  const least = Math.min(left, Math.max(1, plan.bound - (countMoves(moves) - left)));
  write("tiles-left", `${least < left ? `${showCount(least)} to ` : ""}${showCount(left)}`);
  if (left) writeVerdict("tiles-verdict", `Solvable in ${counted(left, "move")}`);
  else writeVerdict("tiles-verdict", "Solved");
}

/** @param {boolean} mayExist */
function offerSolution(mayExist) {
  button("tiles-hint").disabled = button("tiles-gif").disabled = !mayExist;
}

/** @param {Asker} ask */
async function showParity(ask) {
  const reach = await ask.explained({ verb: "tiles reach", flags: flags() });
  write("tiles-reason", `${reach.note}.`);
  return reach.reachable;
}

function solve() {
  const start = game.puzzle;
  plan = undefined;
  player.load(0, 1);
  offerSolution(true);
  answering.run(async (ask) => {
    let slow = 0;
    try {
      if (!(await showParity(ask))) return showNoPlan("Cannot be solved", true);
      slow = setTimeout(() => showNoPlan("Solvable"), KEEP_STALE_MS);
      const { moves, lower_bound } = await ask.json({ verb: "tiles solve", flags: solveFlags() });
      if (moves === undefined) showNoPlan("Solvable");
      else setPlan({ start, moves: spelledOut(moves), bound: lower_bound });
    } catch (thrown) {
      if (thrown instanceof Refusal) showNoPlan("No answer");
      throw thrown;
    } finally {
      clearTimeout(slow);
    }
  });
}

/**
 * `R2D` as `RRD`.
 * @param {string} moves
 */
function spelledOut(moves) {
  return moves.replace(/(\D)(\d+)/g, (_, letter, count) => letter.repeat(Number(count)));
}

/** @param {string} verdict */
function showNoPlan(verdict, isNo = false) {
  setPlan(undefined);
  offerSolution(!isNo);
  writeVerdict("tiles-verdict", verdict, isNo);
}

/**
 * Shows the position after a move, and tells a screen reader which tiles slid.
 * @param {Puzzle} next
 */
function moveTo(next) {
  const slid = next.tiles.filter((tile, at) => tile && next.ids[at] !== game.puzzle.ids[at]);
  game.puzzle = next;
  // A message about setting up is out of date once the user plays on.
  if (document.querySelector("#tiles-setup-status :is(.error, .note):not(:empty)")) {
    setting.cancel();
    showSetup();
  }
  showPosition();
  write("spoken", `Moved ${slid.join(", ")}. ${next.describe()}`);
}

/**
 * The rest of a solution solves the new position, and is optimal if the whole solution was.
 * @param {number} at
 */
function followPlan(at) {
  if (!plan) return;
  moveTo(plan.start.after(plan.moves.slice(0, at)));
  showPlan();
  answering.follow(showParity);
}

/** @param {string} moves */
function play(moves) {
  if (!moves) return;
  game.played += moves;
  if (plan?.moves.startsWith(moves, player.at)) {
    player.seek(player.at + moves.length);
    return;
  }
  moveTo(game.puzzle.after(moves));
  solve();
}

async function hint() {
  await setting.settled();
  await answering.settled();
  const move = plan?.moves[player.at];
  const tile = move && game.puzzle.tileFor(move);
  if (!move || !tile) return;
  player.pause();
  tray.hint(tile, TILE_GOES[move]);
  const number = game.puzzle.tiles[game.puzzle.ids.indexOf(tile)];
  write("tiles-advice", `Slide ${number} ${TILE_GOES[move]}`);
}

/** @param {string} move */
async function slide(move) {
  // A key pressed just after Shuffle is meant for the new puzzle.
  await setting.settled();
  if (game.puzzle.tileFor(move)) play(move);
}

/**
 * Sets up a game from a board and a goal as typed, which the library reads.
 * @param {Asker} ask
 * @param {string} board
 * @param {string} goalName
 */
async function setUp(ask, board, goalName) {
  const read = await ask.json({ verb: "tiles read", flags: { board, goal: goalName } });
  const [puzzle, goal] = [new Puzzle(read.board), new Puzzle(read.goal)];
  game = { puzzle, goal, goalName: goalName.trim() || "last", played: "" };
  if (!isPartial(goal)) whole = { name: game.goalName, tiles: goal.tiles };
  else if (whole.tiles.length !== goal.tiles.length)
    whole = { name: "last", tiles: lastGoal(goal) };
  showSetup();
}

/** Makes the fields, the menu of sizes and the picture of the goal show the game. */
function showSetup() {
  const { puzzle, goal, goalName } = game;
  input("tiles-board").value = `${puzzle}`;
  input("tiles-goal").value = goalName;
  showSize();
  goalTray.show(goal, goal);
  element("tiles-goal-tray").ariaLabel = `The goal. ${goal.describe()}`;
  // A click could not say which of two equal tiles is meant.
  button("tiles-pick").disabled = isPartial(puzzle);
  setPicking(isPicking() && !isPartial(puzzle));
}

function showSize() {
  const [sizes, size] = [select("tiles-size"), `${game.puzzle.rows}x${game.puzzle.cols}`];
  if (![...sizes.options].some(({ value }) => value === size)) sizes.add(new Option(size));
  sizes.value = size;
}

/** @param {boolean} picks whether a click picks a tile for the goal, in place of sliding it */
function setPicking(picks) {
  element("tiles-pick").ariaPressed = `${picks}`;
  write(
    "tiles-instruction",
    picks
      ? "Click the tiles that have to be home; grey ones may end anywhere."
      : "Click a tile to slide it; it turns blue when it is home.",
  );
}

/** @param {number} tile */
async function pick(tile) {
  await setting.settled();
  const goal = toggled(game.goal, whole.tiles, tile);
  player.pause();
  setting.run((ask) => setUp(ask, `${game.puzzle}`, `${goal ?? whole.name}`).then(begin));
}

function begin() {
  showPosition();
  solve();
}

/** @param {boolean} isResized */
async function shuffle(isResized) {
  const [typed, seed] = [input("tiles-goal").value.trim(), Math.floor(Math.random() * 1e9)];
  // A goal typed out as a board has a size of its own.
  const isBoard = /\d/.test(typed);
  const goal = isBoard && isResized ? "last" : typed;
  const size = (isResized || !isBoard) && select("tiles-size").value;
  const words = goal.match(/\d+/g) ?? [];
  const isPartialGoal = /\*|row|fringe/i.test(goal) || new Set(words).size < words.length;
  player.pause();
  await setting.run(async (ask) => {
    // `generate` takes no partial goal, so generate an ordinary board. If the goal was typed as a
    // board, the result is then renumbered with the current puzzle's tiles, which may repeat.
    const flags = isPartialGoal ? { size: select("tiles-size").value, seed } : { size, seed, goal };
    let { board } = await ask.json({ verb: "tiles generate", flags });
    if (!board) return;
    if (isPartialGoal && isBoard) {
      const numbers = [0, ...game.puzzle.tiles.filter(Boolean)];
      board = board.map((/** @type {number[]} */ row) => row.map((tile) => numbers[tile]));
    }
    if (goal !== typed) ask.note(`the goal ${typed} has another size, so it is now last`);
    await setUp(ask, `${new Puzzle(board)}`, goal);
    begin();
  });
  // After a refusal, the menu goes back to the size of the puzzle that is still on show.
  await setting.settled();
  showSize();
}

/** @param {string} medium */
function exportAs(medium) {
  exporting.run(async (ask) => {
    const verb = medium === "gif" ? "tiles solve" : "tiles read";
    const asked = medium === "gif" ? solveFlags() : flags();
    download(await ask.picture({ verb, flags: { ...asked, draw: medium } }), `tiles.${medium}`);
  });
}

onKey(document.body, (key) => {
  const focused = document.activeElement;
  if (element("tiles-view").hidden || isTyping(focused)) return false;
  if (key === "h") hint();
  else if (KEYS[key] && !focused?.matches("[type=range]")) slide(KEYS[key]);
  else return false;
  return true;
});
onSubmit("tiles-setup", () => {
  player.pause();
  setting.run(async (ask) => {
    await setUp(ask, input("tiles-board").value, input("tiles-goal").value);
    begin();
    revealAnswer("tiles-verdict");
  });
});
onClick("tiles-pick", () => setPicking(!isPicking()));
input("tiles-mtm").onchange = begin;
onClick("tiles-hint", hint);
onClick("tiles-shuffle", () => shuffle(false));
select("tiles-size").onchange = () => {
  // Some browsers let an arrow change a menu even when the page has used the key.
  element("tiles-tray").focus({ preventScroll: true });
  shuffle(true);
};
element("tiles-heuristics").ontoggle = showQuestions;
onClick("tiles-svg", () => exportAs("svg"));
onClick("tiles-gif", () => exportAs("gif"));

/**
 * @param {URLSearchParams} given
 * @param {Asker} ask
 */
export async function open(given, ask) {
  checkNames(given, ["board", "goal", "metric"]);
  const metric = given.get("metric") ?? "stm";
  if (metric !== "stm" && metric !== "mtm") throw new Refusal("its 'metric' is none of stm, mtm");
  await setUp(ask, given.get("board") ?? `${EXAMPLE}`, given.get("goal") ?? "last");
  input("tiles-mtm").checked = metric === "mtm";
}

export function enter() {
  showSetup();
  begin();
}

export function leave() {
  player.pause();
  setting.cancel();
  answering.cancel();
  exporting.cancel();
  compare([]);
}
