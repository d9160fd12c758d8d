// The maze view: after each edit, asks for the path, the count and the regions, and shows them.

import { remember } from "../shared/address.js";
import { Refusal } from "../shared/api.js";
import { showCommands } from "../shared/commands.js";
import {
  button,
  choose,
  download,
  element,
  find,
  input,
  isTyping,
  onClick,
  select,
  write,
  writeVerdict,
} from "../shared/dom.js";
import { Inquiry, together } from "../shared/inquiry.js";
import { counted, showCount } from "../shared/numbers.js";
import { Editor } from "./editor.js";
import { example } from "./example.js";
import { toFile } from "./file.js";
import { History } from "./history.js";
import { toLink } from "./link.js";
import { Scene } from "./scene.js";
import { Searches } from "./searches.js";
import { Sources } from "./sources.js";

/** @import { Question } from "../shared/api.js" */
/** @import { Asker } from "../shared/inquiry.js" */

/** A bigger maze's labels are slow to send, so they wait until it proves to have several regions. */
const MOST_LABELS_UNASKED = 300 * 300;

const scene = new Scene(find("maze-canvas", HTMLCanvasElement), example());
const answering = new Inquiry("maze-status");
const exporting = new Inquiry("maze-export-status");
const searches = new Searches(scene);
const history = new History();
const sources = new Sources((maze) => {
  scene.load(maze);
  record();
  refresh();
});

let lastNeeded = "walls";

/** The tool for the next step. A game map comes with no marks, and often with a wall at 0,0. */
function neededTool() {
  const { maze } = scene;
  if (maze.to.length) return "walls";
  return maze.isOpen(maze.placeOf(maze.from)) ? "cheese" : "rat";
}

function record() {
  history.record(scene.maze);
  showTools();
}

function showTools() {
  if (neededTool() !== lastNeeded) choose("maze-tool", neededTool());
  lastNeeded = neededTool();
  button("maze-undo").disabled = !history.canUndo;
}

function undo() {
  scene.load(history.undo());
  showTools();
  refresh();
}

function rules() {
  const corners = select("maze-moves").value;
  return { moves: corners && 8, "cut-corners": corners !== "never" && corners };
}

function questions() {
  const { file, flags } = toFile(scene.maze);
  const whole = { ...flags, ...rules() };
  return {
    solve: { verb: "maze solve", file, flags: whole },
    count: { verb: "maze count", file, flags: whole },
    regions: { verb: "maze regions", file, flags: { costs: flags.costs, ...rules() } },
  };
}

/**
 * @param {Asker} ask
 * @param {Question} question
 */
async function showSolution(ask, question) {
  const { status, cost, steps, path } = await ask.json(question).catch((thrown) => {
    if (thrown instanceof Refusal) clearAnswer("No answer");
    throw thrown;
  });
  if (status === "found") writeVerdict("maze-verdict", `Cheese in ${counted(steps, "step")}`);
  else if (status === "unreachable") writeVerdict("maze-verdict", "No way to the cheese", true);
  else writeVerdict("maze-verdict", "Stopped by a limit");
  write("maze-cost", cost?.toLocaleString("en", { maximumFractionDigits: 3 }) ?? "–");
  scene.showPath(path ?? []);
}

/**
 * @param {Asker} ask
 * @param {Question} question
 */
async function showPaths(ask, question) {
  const { count } = await ask.json(question).catch(blanking("maze-count"));
  write("maze-count", count ? showCount(count) : "–");
  element("maze-count").title = count ?? "";
}

/**
 * @param {Asker} ask
 * @param {Question} question
 */
async function showRegions(ask, question) {
  const labelled = { ...question, flags: { ...question.flags, labels: true } };
  const isColoured = input("maze-colour").checked;
  const isEager = isColoured && scene.maze.open.length <= MOST_LABELS_UNASKED;
  const found = await ask.json(isEager ? labelled : question).catch(blanking("maze-regions"));
  write("maze-regions", showCount(found.regions ?? "–"));
  const needsLabels = isColoured && !isEager && found.regions > 1;
  scene.showRegions((needsLabels ? await ask.json(labelled) : found).labels);
}

/** @param {string} verdict */
function clearAnswer(verdict) {
  writeVerdict("maze-verdict", verdict);
  for (const id of ["maze-cost", "maze-count"]) write(id, "–");
  scene.showPath([]);
}

/**
 * Takes down a figure that a refusal has left behind, and passes the refusal on.
 * @param {string} id
 */
const blanking = (id) => (/** @type {Error} */ thrown) => {
  if (thrown instanceof Refusal) write(id, "–");
  throw thrown;
};

/** @param {Asker} ask */
async function answer(ask) {
  const { solve, count, regions } = questions();
  const hasCheese = scene.maze.to.length > 0;
  const parts = hasCheese ? [showSolution(ask, solve), showPaths(ask, count)] : [];
  parts.push(showRegions(ask, regions));
  if (hasCheese) searches.update(solve);
  else {
    searches.update(undefined);
    clearAnswer(`Place the ${neededTool()}`);
  }
  showCommands("maze-commands", hasCheese ? [solve, count, regions] : [regions], "maze.txt");
  showMaze();
  await together(...parts);
}

function showMaze() {
  const { size, scale, costs } = scene.maze;
  const kind = scale === 2 ? ", thin walls" : costs ? ", with costs" : "";
  write("maze-about", `${size.rows} × ${size.cols}${kind}`);
  write("maze-measure", costs ? "Cost" : "Length");
  const link = toLink(scene.maze);
  remember("maze", link ? { ...rules(), ...link } : {});
  button("maze-link").disabled = !link;
  button("maze-link").title = link ? "" : "This maze is too big for an address; save it instead";
}

function refresh() {
  if (scene.maze.scale === 2) select("maze-moves").value = "";
  select("maze-moves").disabled = scene.maze.scale === 2;
  answering.run(answer);
}

/** @param {string} medium */
function exportAs(medium) {
  const { solve, regions } = questions();
  const question = scene.maze.to.length ? solve : regions;
  exporting.run(async (ask) => {
    const flags = { ...question.flags, draw: medium };
    download(await ask.picture({ ...question, flags }), `maze.${medium}`);
  });
}

function followEdit() {
  scene.repaint();
  answering.follow(answer);
}

record();
new Editor(scene, followEdit, record);
onClick("maze-undo", undo);
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "z" && (ctrlKey || metaKey) && !isTyping(target) && !element("maze-view").hidden)
    undo();
});
select("maze-moves").onchange = input("maze-colour").onchange = refresh;
onClick("maze-clear", () => {
  const { maze } = scene;
  for (let row = 0; row < maze.rows; row++) {
    for (let col = 0; col < maze.cols; col++) maze.setOpen([row, col], true);
  }
  record();
  followEdit();
});
onClick("maze-save", () => download(new Blob([toFile(scene.maze).file]), "maze.txt"));
onClick("maze-svg", () => exportAs("svg"));
onClick("maze-png", () => exportAs("png"));

/** @param {URLSearchParams} flags */
export function enter(flags) {
  if (flags.size) {
    const corners = flags.get("cut-corners") ?? "never";
    select("maze-moves").value = flags.get("moves") === "8" ? corners : "";
    if (sources.follow(flags)) return;
  }
  refresh();
}

export function leave() {
  answering.cancel();
  searches.stop();
}
