// The walks view: the walks of k moves to each cell, one such walk, and their recurrence.

import { remember } from "../shared/address.js";
import { query, Refusal } from "../shared/api.js";
import { ARROWS, clamp, isOn } from "../shared/cells.js";
import { copies, showCommands } from "../shared/commands.js";
import { chosen, download, element, find, input, onClick, onKey, write } from "../shared/dom.js";
import { Inquiry, pause, present } from "../shared/inquiry.js";
import { Player } from "../shared/player.js";
import { onTheme } from "../shared/theme.js";
import { cellAt, describeCell, drawBoard, toFile } from "./board.js";
import { expect } from "./expectation.js";
import { MENUS, onChange, showForm } from "./form.js";
import { derive } from "./recurrence-card.js";
import { BAD_SIZE, Setup } from "./setup.js";
import { describeWalks, showTotal } from "./total.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Asker } from "../shared/inquiry.js" */

/** Above these numbers of moves, a walk is too tangled to read and the heat map barely changes. */
const MAX_MOVES = { walk: 200, heat: 1000 };
/** On more open cells, counting the tours takes far longer than anyone waits for a page. */
const MAX_TOUR_CELLS = 42;
/** The last heat map stays up this long, so that a quick answer replaces it without flicker. */
const KEEP_STALE_MS = 400;
/** @type {Record<string, string | undefined>} */
const TOOL_KEYS = { s: "start", t: "target", o: "obstacle" };

const svg = find("walks-picture", SVGSVGElement);
const answering = new Inquiry("walks-status");
const sampling = new Inquiry("walks-sample-status");
const shading = new Inquiry("walks-heat-status");
const player = new Player("walks-player", draw);

let setup = new Setup();
/**
 * The answers to the setup as it is now. `steps` is k in digits.
 * @type {{isReadable?: boolean, steps?: string, count?: string, counts?: (string | null)[][], walk?: Cell[]}}
 */
let known = {};
/** @type {(string | null)[][] | undefined} the counts drawn, perhaps of the previous question */
let heat;
let staleTimer = 0;
/** @type {Cell | undefined} */
let cursor;
/** The typed parts of the latest setup that the library could read, and its k in digits. */
let readable = { typed: "", steps: /** @type {string | undefined} */ (undefined) };
/** @type {Promise<unknown>} */
let checking = Promise.resolve();

function draw() {
  const { counts, walk } = known;
  drawBoard(svg, setup, { counts, heat, walk: walk?.slice(0, player.at + 1), cursor });
  element("walks-legend").classList.toggle("unused", !heat);
  if (cursor) write("spoken", describeCell(setup, cursor, counts));
}

function questions() {
  const { flags, walkFlags, mod, seed, isTour, kind } = setup;
  return {
    count: { verb: "walks count", flags: { ...walkFlags, mod: mod.trim() } },
    // The heat map uses exact counts even with a modulus, since remainders would look like noise.
    each: { verb: "walks count", flags: { ...walkFlags, to: "each" } },
    walk: isTour
      ? { verb: "walks solve", flags: walkFlags }
      : { verb: "walks sample", flags: { ...walkFlags, seed } },
    recurrence: kind ? undefined : { verb: "walks recurrence", flags },
    expectation: kind || !setup.to ? undefined : { verb: "walks expect", flags },
  };
}

/** Puts the setup, which has been checked, in the address and in the command lines. */
function publish() {
  remember("walks", setup.toLink());
  const { count, walk, recurrence, expectation } = questions();
  showCommands(
    "walks-commands",
    [count, !isTooLong() && walk, recurrence, expectation].filter((one) => !!one),
  );
}

/**
 * Publishes the setup if it can be read. Otherwise the address keeps the last question that could.
 * @param {Asker} ask
 */
async function check(ask) {
  if (!setup.wantedSize) throw new Refusal(BAD_SIZE);
  const { piece, steps, mod } = setup.toLink();
  const flags = { piece, steps, mod };
  // The library parses numbers such as `10^18`.
  if (readable.typed !== query(flags)) {
    readable = {
      typed: query(flags),
      steps: (await ask.json({ verb: "walks read", flags })).steps,
    };
  }
  known.steps = readable.steps;
  known.isReadable = true;
  publish();
}

const isTooLong = () => Number(known.steps) > MAX_MOVES.walk;

/**
 * @param {Asker} ask
 * @param {boolean} isTyped
 */
async function answer(ask, isTyped) {
  const checked = check(ask);
  checking = checked.catch(() => {});
  try {
    if (isTyped) await pause(ask);
    await checked;
    expect(questions().expectation);
    await (setup.isTour ? answerTours(ask) : answerWalks(ask));
  } catch (thrown) {
    if (thrown instanceof Refusal) {
      if (!known.isReadable) {
        showCommands("walks-commands", []);
        expect(undefined);
      }
      if (!known.count) showTotal();
      if (!known.count && !known.walk) showWalk(undefined, "–");
      showHeat(undefined);
    }
    throw thrown;
  }
}

/** @param {Asker} ask */
async function answerWalks(ask) {
  if (known.steps) input("walks-slider").value = known.steps;
  await count(ask);
  sample();
  const hasHeat = known.steps ? Number(known.steps) <= MAX_MOVES.heat : !!setup.kind;
  if (!known.count || !hasHeat) showHeat(undefined);
  else shading.run((ask) => present(ask.json(questions().each), ({ counts }) => showHeat(counts)));
}

/** @param {Asker} ask */
async function answerTours(ask) {
  showHeat(undefined);
  const { status, path } = await ask.json(questions().walk);
  showWalk(path, status === "unreachable" ? "There is none." : "None was found in time.");
  const { size, blocks } = setup;
  if (status === "unreachable") showCount("0");
  else if (size.rows * size.cols - blocks.length <= MAX_TOUR_CELLS) await count(ask);
  else if (!path) showTotal();
  else {
    showTotal("At least 1", describeWalks(setup, undefined, true));
    ask.note(
      `the page counts tours on up to ${MAX_TOUR_CELLS} cells; the command line goes further`,
    );
  }
}

/** @param {Asker} ask */
async function count(ask) {
  showCount((await ask.json(questions().count)).count);
}

/** @param {string | undefined} count */
function showCount(count) {
  const modulo = setup.mod.trim() && `, modulo ${setup.mod.trim()}`;
  known.count = count;
  showTotal(count, describeWalks(setup, known.steps, count === "1") + modulo);
}

/** @param {(string | null)[][] | undefined} counts */
function showHeat(counts) {
  heat = known.counts = counts;
  draw();
}

/**
 * @param {Cell[] | undefined} walk
 * @param {string} otherwise
 */
function showWalk(walk, otherwise) {
  const moves = walk ? walk.length - 1 : 0;
  const plays = setup.isTour && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  known.walk = walk;
  element("walks-sample").ariaBusy = "false";
  write("walks-path", walk?.join(" → ") ?? otherwise);
  player.load(moves, Math.max(8, moves / 15), plays ? 0 : moves);
  draw();
  if (plays) player.play();
}

function sample() {
  const { count } = known;
  if (!count) showWalk(undefined, "–");
  else if (count === "0" && !setup.mod.trim()) showWalk(undefined, "There is none.");
  else if (isTooLong()) showWalk(undefined, `None is drawn past ${MAX_MOVES.walk} moves.`);
  else {
    sampling.run((ask) =>
      present(ask.json(questions().walk), ({ status, path }) =>
        showWalk(path, status === "unreachable" ? "There is none." : "–"),
      ),
    );
  }
}

/** Redraws and asks again after a change to the setup. */
function refresh(isTyped = false) {
  const { rows, cols } = setup.size;
  known = {};
  sampling.cancel();
  shading.cancel();
  element("walks-sample").ariaBusy = "true";
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => showHeat(known.counts), KEEP_STALE_MS);
  player.load(0, 1);
  cursor &&= clamp(cursor, setup.size);
  if (heat?.length !== rows || heat[0].length !== cols) heat = undefined;
  showForm(setup);
  draw();
  answering.run((ask) => answer(ask, isTyped));
  derive(setup.wantedSize && questions().recurrence, isTyped);
}

/** @param {Cell} by */
function moveCursor([down, right]) {
  const [row, col] = cursor ?? setup.from;
  cursor = clamp([row + down, col + right], setup.size);
  draw();
  return cursor;
}

/**
 * @param {string} tool
 * @param {Cell} cell
 */
function mark(tool, cell) {
  if (!setup.wantedSize || !isOn(cell, setup.size)) return;
  setup.mark(tool, cell);
  refresh();
}

svg.onclick = (event) => mark(chosen("walks-tool"), cellAt(svg, event));
svg.onfocus = () => svg.matches(":focus-visible") && moveCursor([0, 0]);
svg.onblur = () => {
  cursor = undefined;
  draw();
};
onKey(svg, (key) => {
  const tool = key === " " || key === "Enter" ? chosen("walks-tool") : TOOL_KEYS[key];
  if (ARROWS[key]) moveCursor(ARROWS[key]);
  else if (tool) mark(tool, moveCursor([0, 0]));
  else return false;
  return true;
});
onChange((change, isTyped) => {
  Object.assign(setup, change);
  refresh(isTyped);
});
onClick("walks-clear", () => {
  setup.clear();
  refresh();
});
onClick("walks-again", () => {
  setup.seed += 1;
  if (known.isReadable) publish();
  if (known.count) sample();
});
onClick("walks-svg", async () => {
  for (const inquiry of [answering, sampling, shading]) await inquiry.settled();
  // The file gets the whole walk, however far it has been played, and no cursor.
  drawBoard(svg, setup, { counts: known.counts, heat, walk: known.walk });
  download(toFile(svg), "walks.svg");
  draw();
});
copies(element("walks-copy"), () => answering.settled().then(() => known.count ?? ""));
onTheme(draw);

/**
 * @param {URLSearchParams} flags
 * @param {Asker} ask
 */
export async function open(flags, ask) {
  const linked = Setup.fromLink(flags, MENUS);
  const { piece, steps, mod } = linked.toLink();
  await ask.json({ verb: "walks read", flags: { piece, steps, mod } });
  setup = linked;
}

export const checked = () => checking;

export function enter() {
  refresh();
}

export function leave() {
  for (const inquiry of [answering, sampling, shading]) inquiry.cancel();
  player.pause();
  derive(undefined);
  expect(undefined);
}
