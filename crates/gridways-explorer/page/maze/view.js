// The maze view. Its whole state is the scene's maze, and every change to that ends in `commit`.

import { checkNames, remember } from "../shared/address.js";
import {
  button,
  chosen,
  download,
  element,
  find,
  isTyping,
  onClick,
  revealAnswer,
  write,
} from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { Answers } from "./answers.js";
import { Editor } from "./editor.js";
import { example } from "./example.js";
import { toFile } from "./file.js";
import { chooseTool, onSetting, showForm, showTool } from "./form.js";
import { History } from "./history.js";
import { fromLink, toLink } from "./link.js";
import { pictureOf } from "./questions.js";
import { Scene } from "./scene.js";
import { Sources } from "./sources.js";
import { fetchKept, keep, newKey } from "./store.js";

/** @import { Asker } from "../shared/inquiry.js" */
/** @import { Maze } from "./model.js" */

const scene = new Scene(find("maze-canvas", HTMLCanvasElement), example());
const answers = new Answers(scene);
const exporting = new Inquiry("maze-export-status");
const keeping = new Inquiry("maze-keep-status");
const history = new History();
/** @type {string | undefined} the key under which the current maze is stored in IndexedDB */
let kept;

/** Records the current maze in the undo history, the controls, and the address or IndexedDB. */
function commit() {
  const { maze } = scene;
  maze.key ||= newKey();
  if (history.record(maze)) {
    kept = undefined;
    exporting.cancel();
  }
  button("maze-undo").disabled = !history.canUndo;
  showForm(maze);
  const link = toLink(maze);
  if (link) keeping.cancel();
  else if (!kept) {
    kept = maze.key;
    keeping.run(() => keep(maze));
  }
  remember("maze", link ?? { kept });
  button("maze-link").disabled = !link;
  button("maze-link").title = link ? "" : "This maze is too big for an address; save it instead";
}

function refresh() {
  commit();
  scene.repaint();
  answers.renew();
}

/** @param {Maze} maze */
function load(maze) {
  // A game map comes with no marks, and often with a wall at 0,0.
  if (maze.missing) chooseTool(maze.missing);
  write("maze-file-note", "");
  scene.load(maze);
}

/**
 * @param {Maze} maze replaces the current maze, and takes over those of its settings that apply
 * @param {string} note what its reader had to say
 */
function take(maze, note) {
  const [{ settings }, { hex, wrap }] = [scene.maze, maze.settings];
  const isThin = maze.scale === 2;
  const isFlat = !isThin && !hex && !wrap && maze.items.size === 0;
  maze.settings = {
    ...settings,
    hex,
    wrap,
    corners: isThin || hex ? "" : settings.corners,
    radius: isFlat ? settings.radius : "",
    anyAngle: isFlat && !maze.costs && settings.anyAngle,
  };
  load(maze);
  chooseTool(maze.missing ?? "walls");
  refresh();
  write("maze-file-note", note);
  revealAnswer("maze-verdict");
}

function undo() {
  load(history.undo());
  kept = undefined;
  refresh();
}

function clear() {
  const { maze } = scene;
  if (chosen("maze-tool") === "terrain") maze.costs = undefined;
  else if (chosen("maze-tool") === "item") maze.items.clear();
  else {
    for (let row = 0; row < maze.rows; row++) {
      for (let col = 0; col < maze.cols; col++) maze.setOpen([row, col], true);
    }
  }
  refresh();
}

/** @param {string} medium */
function exportAs(medium) {
  const question = pictureOf(scene.maze, medium);
  exporting.run(async (ask) => download(await ask.picture(question), `maze.${medium}`));
}

new Sources(() => scene.maze, take);
new Editor(
  scene,
  () => {
    scene.repaint();
    answers.follow();
  },
  () => {
    if (scene.maze.missing === "cheese" && chosen("maze-tool") === "rat") chooseTool("cheese");
    commit();
  },
);
onSetting((change) => {
  scene.maze.settings = { ...scene.maze.settings, ...change };
  scene.reshape();
  refresh();
});
element("maze-tools").onchange = showTool;
onClick("maze-undo", undo);
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "z" && (ctrlKey || metaKey) && !isTyping(target) && !element("maze-view").hidden)
    undo();
});
onClick("maze-clear", clear);
onClick("maze-save", () => download(new Blob([toFile(scene.maze)]), "maze.txt"));
onClick("maze-svg", () => exportAs("svg"));
onClick("maze-png", () => exportAs("png"));

/**
 * @param {URLSearchParams} flags
 * @param {Asker} ask
 */
export async function open(flags, ask) {
  const key = flags.get("kept") ?? undefined;
  if (key) checkNames(flags, ["kept"]);
  load(key ? await ask.wait(fetchKept(key)) : fromLink(flags));
  // Edits go under a new key, so that they never overwrite what another tab shows.
  scene.maze.key = newKey();
  history.record(scene.maze);
  kept = key;
}

export function enter() {
  refresh();
}

export function leave() {
  answers.stop();
  exporting.cancel();
}
