// Where a new maze comes from: the generator, pasted text, or a file chosen or dropped.

import { Refusal } from "../shared/api.js";
import { element, find, input, isTyping, onClick, onSubmit, select } from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { fromText, itemsIn } from "./file.js";
import { Maze } from "./model.js";
import { Reading } from "./reading.js";

/** @import { Asker } from "../shared/inquiry.js" */

/**
 * What the choices for reading apply to.
 * @typedef {object} Source
 * @property {Blob} file
 * @property {File[]} linked the files that it names, such as a ROS map's picture
 * @property {Maze} shown the maze as it was when the file was opened or last read, to detect later edits
 * @property {string} [needs] the name of a linked file that is missing
 */

/** The files that name other files. */
const NAMES_OTHERS = /\.(ya?ml|tmx|tmj|ldtk)$/i;

export class Sources {
  #inquiry = new Inquiry("maze-source-status");
  #reading = new Reading((dropsEdits) => this.#readAgain(dropsEdits));
  /** @type {Source | undefined} nothing while a new text is being typed, so choices wait for it */
  #source;
  /** @type {Blob | undefined} the text of the field when it was last read */
  #typed;
  #current;
  #take;

  /**
   * @param {() => Maze} current the maze that is shown
   * @param {(maze: Maze, note: string) => void} take
   */
  constructor(current, take) {
    this.#current = current;
    this.#take = take;
    onSubmit("maze-generate", () => this.#generate());
    const text = find("maze-text", HTMLTextAreaElement);
    text.oninput = () => this.#source && this.#close();
    onClick("maze-read", () => {
      // The choices on show are for this text, unless a file has been opened since it was typed.
      if (this.#source && this.#source.file !== this.#typed) this.#close();
      this.#typed = new Blob([text.value]);
      this.#begin(this.#typed, []);
    });
    onClick("maze-open", () => input("maze-file").click());
    input("maze-file").onchange = () => {
      this.#open([...(input("maze-file").files ?? [])]);
      input("maze-file").value = "";
    };
    this.#acceptDrops();
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  #generate() {
    const seed = Math.floor(Math.random() * 1e9);
    const { hex, wrap } = this.#current().settings;
    const flags = {
      kind: select("maze-kind").value,
      size: input("maze-size").value,
      seed,
      hex,
      wrap,
    };
    this.#close();
    this.#inquiry.run(async (ask) => {
      const { grid, from, to } = await ask.json({ verb: "maze generate", flags });
      if (!grid) return;
      const maze = new Maze(grid.length, grid[0].length, (row, col) => grid[row][col] !== 0);
      this.#take(
        Object.assign(maze, { from, to: [to], settings: { ...maze.settings, hex, wrap } }),
        "",
      );
    });
  }

  /** Forgets the source with its choices and its messages. */
  #close() {
    this.#source = undefined;
    this.#inquiry.cancel();
    this.#reading.reset();
  }

  /** @param {Blob[]} files one map, with any files that it names */
  #open(files) {
    const [source, named] = [this.#source, files.filter((file) => file instanceof File)];
    if (source && named.some(({ name }) => name === source.needs)) {
      return this.#begin(source.file, [...source.linked, ...named]);
    }
    const file = named.find(({ name }) => NAMES_OTHERS.test(name)) ?? files[0];
    if (!file) return;
    if (source) this.#close();
    this.#begin(
      file,
      named.filter((other) => other !== file),
    );
  }

  /**
   * @param {Blob} file
   * @param {File[]} linked
   */
  #begin(file, linked) {
    this.#source = { file, linked, shown: this.#current().clone() };
    this.#readAgain(true);
  }

  /** @param {boolean} dropsEdits whether edits to the maze may be lost without asking */
  async #readAgain(dropsEdits) {
    const source = this.#source;
    if (!source) return;
    const { shown } = source;
    if (!dropsEdits && !shown.hasSameCells(this.#current())) this.#reading.askFirst();
    else await this.#inquiry.run((ask) => this.#read(ask, source));
    const isRefused = element("maze-source-status").querySelector(".error:not(:empty)");
    if (!isRefused && !element("maze-remedies").firstChild) return;
    find("maze-import", HTMLDetailsElement).open = true;
    // After a new maze, the user wants to see its answer first.
    if (source.shown === shown) element("maze-outcome").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Asker} ask
   * @param {Source} source
   */
  async #read(ask, source) {
    const { file, linked } = source;
    const flags = {
      ...this.#reading.flags,
      name: file instanceof File && file.name,
      linked: linked.map(({ size, name }) => `${size}:${name}`),
    };
    const question = { verb: "maze read", flags, file: new Blob([file, ...linked]) };
    const answer = await ask.explained(question).catch((thrown) => {
      /** @type {{needs?: string} & Parameters<Reading["suggest"]>[0]} */
      const details = (thrown instanceof Refusal && thrown.cause) || {};
      source.needs = details.needs;
      if (thrown instanceof Refusal) this.#reading.suggest(details);
      throw thrown;
    });
    this.#reading.suggest({ hints: answer.hints });
    if (!answer.text) return ask.note(answer.note);
    const [maze, notes] = [mazeOf(answer, await ask.wait(itemsIn(file))), [answer.note]];
    if (!answer.from)
      notes.push("this file marks no single start, so the rat waits at 0,0; place it");
    source.shown = maze.clone();
    this.#take(maze, notes.filter(Boolean).join("; "));
  }

  /** Accepts a drop anywhere on any view, or the browser would leave the page to open the file. */
  #acceptDrops() {
    const { body, documentElement: page } = document;
    page.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      body.classList.add("dropping");
    };
    page.ondragleave = () => body.classList.remove("dropping");
    page.ondrop = (event) => {
      body.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      if (element("maze-view").hidden) element("tab-maze").click();
      this.#open([...event.dataTransfer.files]);
    };
  }

  /** @param {ClipboardEvent} event */
  #paste({ target, clipboardData }) {
    if (isTyping(target) || element("maze-view").hidden || !clipboardData) return;
    const text = clipboardData.getData("text/plain");
    // A spreadsheet offers its cells both as text and as a picture of them.
    this.#open(text ? [new Blob([text])] : [...clipboardData.files]);
  }
}

/**
 * @param {any} answer that of the route `maze/read`
 * @param {Map<number, string>} items
 */
function mazeOf(answer, items) {
  const { text, from, to, hex = "", wrap = "" } = answer;
  /** @param {string} what */
  const cannotShow = (what) =>
    new Refusal(`the explorer cannot show ${what}; use the command line`);
  // On this page a cost of 0 is a wall.
  if (answer.has_free_cells) throw cannotShow("cells that cost 0");
  if (answer.has_items && items.size === 0)
    throw cannotShow("this file's portals, one-way cells or keys");
  const maze = Object.assign(fromText(text), { from: from ?? [0, 0], to, items });
  maze.settings = { ...maze.settings, hex, wrap };
  return maze;
}
