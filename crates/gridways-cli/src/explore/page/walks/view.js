// The walks view: how many ways a piece has to each cell in k moves, one of them, and the law.

import { remember } from "../shared/address.js";
import { ARROWS, clamp, isOn } from "../shared/cells.js";
import { copies, showCommands } from "../shared/commands.js";
import {
  button,
  chosen,
  download,
  element,
  find,
  input,
  make,
  onClick,
  onKey,
  write,
} from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { counted, showCount } from "../shared/numbers.js";
import { onTheme } from "../shared/theme.js";
import { cellAt, drawBoard, toFile } from "./board.js";
import { sketchRecurrence, writeRecurrence } from "./recurrence.js";
import { Setup } from "./setup.js";

/** @import { Question } from "../shared/api.js" */
/** @import { Asker } from "../shared/inquiry.js" */

/** Past these numbers of moves, a walk is a scribble and a heat map only shows the long run. */
const MAX_MOVES = { walk: 200, heat: 1000 };
const MAX_DIGITS = 120;
/** @type {Record<string, string | undefined>} */
const TOOL_KEYS = { s: "start", t: "target", o: "obstacle" };

const svg = find("walks-picture", SVGSVGElement);
const setup = new Setup();
const answering = new Inquiry("walks-status");
const sampling = new Inquiry("walks-sample-status");
const deriving = new Inquiry("walks-recurrence-status");
/** @type {import("./board.js").Overlay} */
const overlay = {};
let seed = 1;
let exactCount = "";
/** @type {{question: string, answer?: import("./recurrence.js").Recurrence}} */
let law = { question: "" };

function draw() {
  drawBoard(svg, setup, overlay);
  element("walks-legend").hidden = !overlay.counts;
}

function questions() {
  const [steps, mod] = [input("walks-steps").value.trim() || "0", input("walks-mod").value.trim()];
  const flags = setup.flags();
  return {
    count: { verb: "walks count", flags: { ...flags, steps, mod } },
    sample: { verb: "walks sample", flags: { ...flags, steps, seed } },
    recurrence: { verb: "walks recurrence", flags },
  };
}

/** The number of moves, if it is typed plainly; `10^18` and the like are the library's to read. */
function plainSteps() {
  const { steps } = questions().count.flags;
  return /^\d{1,9}(e\d)?$/.test(steps) ? Number(steps) : Infinity;
}

/**
 * @param {string | undefined} count
 * @param {string} caption
 */
function showTotal(count, caption) {
  exactCount = count ?? "";
  const groups = (count ? showCount(count, MAX_DIGITS) : "–").split(/(?<=,)/);
  element("walks-count").replaceChildren(...groups.flatMap((group) => [group, make("wbr", "")]));
  element("walks-count").classList.toggle("long", exactCount.length > 14);
  button("walks-copy").disabled = !count;
  write("walks-caption", caption);
}

/** @param {Asker} ask */
async function answer(ask) {
  const question = questions().count;
  const { steps, mod, from, to } = question.flags;
  try {
    const { count } = await ask.json(question);
    const [walks, where] = [count === "1" ? "walk" : "walks", to === "any" ? "any cell" : to];
    const moves = plainSteps() < Infinity ? counted(plainSteps(), "move") : `${steps} moves`;
    showTotal(count, `${walks} of ${moves} from ${from} to ${where}${mod && `, modulo ${mod}`}`);
    overlay.counts = plainSteps() > MAX_MOVES.heat ? undefined : await countEach(ask, question);
    draw();
    sample(count !== undefined && (count !== "0" || !!mod));
  } catch (thrown) {
    if (thrown instanceof DOMException) throw thrown;
    showTotal(undefined, "");
    overlay.counts = undefined;
    sample(false);
    write("walks-path", "–");
    throw thrown;
  }
}

/**
 * @param {Asker} ask
 * @param {Question} question
 */
async function countEach(ask, question) {
  // Remainders would shade at random, so the heat map is exact even under a modulus.
  const flags = { ...question.flags, to: "each", mod: undefined };
  return (await ask.json({ ...question, flags })).counts;
}

/** @param {boolean} hasWalks */
function sample(hasWalks) {
  const isShort = plainSteps() <= MAX_MOVES.walk;
  const isDrawn = hasWalks && isShort;
  const { count, sample: question, recurrence } = questions();
  button("walks-again").disabled = !isDrawn;
  showCommands("walks-commands", isShort ? [count, question, recurrence] : [count, recurrence]);
  sampling.run(async (ask) => {
    overlay.walk = isDrawn ? (await ask.json(question)).path : undefined;
    const none = isShort ? "There is none." : `None is drawn past ${MAX_MOVES.walk} moves.`;
    write("walks-path", overlay.walk?.join(" → ") ?? none);
    draw();
  });
}

function derive() {
  const question = questions().recurrence;
  if (law.question === JSON.stringify(question)) return;
  law = { question: JSON.stringify(question) };
  for (const id of ["walks-order", "walks-recurrence"]) write(id, "");
  button("walks-copy-recurrence").disabled = true;
  deriving.run(async (ask) => {
    const found = await ask.json(question);
    if (!found.coefficients) return;
    law.answer = found;
    write("walks-order", `order ${found.order}`);
    write("walks-recurrence", sketchRecurrence(found));
    button("walks-copy-recurrence").disabled = false;
  });
}

function showSteps() {
  input("walks-slider").value = `${Math.min(1000, plainSteps())}`;
  write("walks-about", `${setup.size.rows} × ${setup.size.cols}`);
  remember("walks", questions().count.flags);
}

function refresh() {
  setup.readForm();
  sampling.cancel();
  overlay.walk = undefined;
  // Where the next heat map will come at once, the last stays until then, so as not to blink.
  const { rows, cols } = setup.size;
  const fits = overlay.counts?.length === rows && overlay.counts[0].length === cols;
  if (!fits || plainSteps() > MAX_MOVES.heat) overlay.counts = undefined;
  draw();
  showSteps();
  answering.run(answer);
  derive();
}

/** @param {import("../shared/cells.js").Cell} by */
function moveCursor([down, right]) {
  const [row, col] = overlay.cursor ?? setup.from;
  const cursor = clamp([row + down, col + right], setup.size);
  const count = overlay.counts?.[cursor[0]][cursor[1]] ?? "0";
  write("spoken", `${cursor}: ${setup.isBlocked(cursor) ? "obstacle" : counted(count, "walk")}`);
  overlay.cursor = cursor;
  draw();
  return cursor;
}

svg.onclick = (event) => {
  const cell = cellAt(svg, event);
  if (!isOn(cell, setup.size)) return;
  setup.mark(chosen("walks-tool"), cell);
  refresh();
};
svg.onfocus = () => svg.matches(":focus-visible") && moveCursor([0, 0]);
svg.onblur = () => {
  overlay.cursor = undefined;
  draw();
};
onKey(svg, (key) => {
  const tool = key === " " || key === "Enter" ? chosen("walks-tool") : TOOL_KEYS[key];
  if (ARROWS[key]) moveCursor(ARROWS[key]);
  else if (tool) {
    setup.mark(tool, moveCursor([0, 0]));
    refresh();
  } else return false;
  return true;
});
input("walks-slider").oninput = () => {
  input("walks-steps").value = input("walks-slider").value;
  sampling.cancel();
  showSteps();
  answering.follow(answer);
};
input("walks-steps").onchange = element("walks-setup").onchange = refresh;
onClick("walks-clear", () => {
  setup.blocks = [];
  refresh();
});
onClick("walks-again", () => {
  seed += 1;
  sample(true);
});
onClick("walks-svg", () => download(toFile(svg), "walks.svg"));
copies(element("walks-copy"), () => exactCount);
copies(element("walks-copy-recurrence"), () => (law.answer ? writeRecurrence(law.answer) : ""));
onTheme(draw);

/** @param {URLSearchParams} flags */
export function enter(flags) {
  if (flags.size) setup.readAddress(flags);
  refresh();
}

export function leave() {
  for (const inquiry of [answering, sampling, deriving]) inquiry.cancel();
  law.question = "";
}
