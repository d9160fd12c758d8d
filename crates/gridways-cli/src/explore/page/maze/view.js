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
/** @import { Cell } from "../shared/cells.js" */
/** @import { Asker } from "../shared/inquiry.js" */

/** Up to here, one request for all is quickest. Beyond, the path must not wait for the count. */
const MAX_SURVEYED = 300 * 300;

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

/** @param {{status?: string, cost?: number, steps?: number, path?: Cell[]}} solution */
function showSolution({ status, cost, steps = 0, path = [] }) {
  if (status === "found") writeVerdict("maze-verdict", `Cheese in ${counted(steps, "step")}`);
  else if (status === "unreachable") writeVerdict("maze-verdict", "No way to the cheese", true);
  else if (scene.maze.to.length) writeVerdict("maze-verdict", "No answer");
  else writeVerdict("maze-verdict", `Place the ${neededTool()}`);
  write("maze-cost", cost?.toLocaleString("en", { maximumFractionDigits: 3 }) ?? "–");
  scene.showPath(path);
}

/** @param {{count?: string}} paths */
function showPaths({ count }) {
  write("maze-count", count ? showCount(count) : "–");
  element("maze-count").title = count ?? "";
}

/** @param {{regions?: number, labels?: number[][]}} found */
function showRegions({ regions, labels }) {
  write("maze-regions", showCount(regions ?? "–"));
  scene.showRegions(labels);
}

/** @param {{solve?: object, count?: object, regions?: object}} survey */
function showSurvey({ solve = {}, count = {}, regions = {} }) {
  showSolution(solve);
  showPaths(count);
  showRegions(regions);
}

/**
 * Shows an answer; or, after a refusal, takes down the last one and passes the refusal on.
 * @param {Promise<any>} answer
 * @param {(answer: any) => void} show
 */
const present = (answer, show) =>
  answer.then(show, (thrown) => {
    if (thrown instanceof Refusal) show({});
    throw thrown;
  });

/** @param {Question} question */
const labelled = (question) => ({
  ...question,
  flags: { ...question.flags, labels: input("maze-colour").checked },
});

/**
 * The labels are slow to send, so they wait until there prove to be several regions.
 * @param {Asker} ask
 * @param {Question} question
 */
async function findRegions(ask, question) {
  const found = await ask.json(question);
  return found.regions > 1 && input("maze-colour").checked ? ask.json(labelled(question)) : found;
}

/**
 * @param {Asker} ask
 * @param {ReturnType<typeof questions>} questions
 */
function askAll(ask, { solve, count, regions }) {
  const hasCheese = scene.maze.to.length > 0;
  if (hasCheese && scene.maze.open.length <= MAX_SURVEYED) {
    return [present(ask.json({ ...labelled(solve), verb: "maze survey" }), showSurvey)];
  }
  return [
    present(hasCheese ? ask.json(solve) : Promise.resolve({}), showSolution),
    present(hasCheese ? ask.json(count) : Promise.resolve({}), showPaths),
    present(findRegions(ask, regions), showRegions),
  ];
}

/** @param {Asker} ask */
async function answer(ask) {
  const { solve, count, regions } = questions();
  const parts = askAll(ask, { solve, count, regions });
  const hasCheese = scene.maze.to.length > 0;
  searches.update(hasCheese ? solve : undefined);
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
