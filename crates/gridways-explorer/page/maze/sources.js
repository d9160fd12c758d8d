// Where a new maze comes from: the generator, pasted text, or a file chosen or dropped.

import { Refusal } from "../shared/api.js";
import { element, find, input, isTyping, onClick, onSubmit, select } from "../shared/dom.js";
import { inControls } from "../shared/hints.js";
import { Inquiry } from "../shared/inquiry.js";
import { fromText } from "./file.js";
import { Maze } from "./model.js";
import { Reading } from "./reading.js";

/** @import { Asker } from "../shared/inquiry.js" */

export class Sources {
  #inquiry = new Inquiry("maze-source-status");
  #reading = new Reading((dropsEdits) => this.#readAgain(dropsEdits));
  /** @type {{file: Blob, isTyped: boolean, read?: Maze} | undefined} with the maze read from it */
  #last;
  #current;
  #take;

  /**
   * @param {() => Maze} current the maze that is shown
   * @param {(maze: Maze) => void} take
   */
  constructor(current, take) {
    this.#current = current;
    this.#take = take;
    onSubmit("maze-generate", () => this.#generate());
    onClick("maze-read", () =>
      this.#open(new Blob([find("maze-text", HTMLTextAreaElement).value]), true),
    );
    onClick("maze-open", () => input("maze-file").click());
    input("maze-file").onchange = () => {
      this.#open(input("maze-file").files?.[0]);
      input("maze-file").value = "";
    };
    this.#acceptDrops();
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  #generate() {
    const seed = Math.floor(Math.random() * 1e9);
    const flags = { kind: select("maze-kind").value, size: input("maze-size").value, seed };
    this.#last = undefined;
    this.#reading.reset();
    this.#reading.suggest({});
    this.#inquiry.run(async (ask) => {
      const { grid, from, to } = await ask.json({ verb: "maze generate", flags });
      if (!grid) return;
      const maze = new Maze(grid.length, grid[0].length, (row, col) => grid[row][col] !== 0);
      this.#take(Object.assign(maze, { from, to: [to] }));
    });
  }

  /**
   * @param {Blob | undefined} file
   * @param {boolean} isTyped whether it is from the text field; new text there keeps the options
   */
  #open(file, isTyped = false) {
    if (!file) return;
    if (this.#last && !(this.#last.isTyped && isTyped)) this.#reading.reset();
    this.#last = { file, isTyped };
    this.#readAgain(true);
  }

  /** @param {boolean} dropsEdits whether edits to the maze may be lost without asking */
  async #readAgain(dropsEdits) {
    const last = this.#last;
    if (!last) return;
    if (!dropsEdits && last.read?.hasSameCells(this.#current()) === false) this.#reading.askFirst();
    else await this.#inquiry.run((ask) => this.#read(ask, last));
    const status = element("maze-source-status");
    if (!status.querySelector(".error:not(:empty)") && !element("maze-remedies").firstChild) return;
    find("maze-import", HTMLDetailsElement).open = true;
    // Scroll to a refusal, but not to a note on a new maze, which the user wants to see first.
    if (!last.read || !dropsEdits) element("maze-outcome").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Asker} ask
   * @param {{file: Blob, read?: Maze}} source
   */
  async #read(ask, source) {
    const { file } = source;
    const options = this.#reading.flags;
    const flags = { ...options, name: file instanceof File && file.name };
    const answer = await ask.explained({ verb: "maze read", flags, file }).catch((thrown) => {
      if (thrown instanceof Refusal) this.#reading.suggest(thrown.cause ?? {});
      throw thrown;
    });
    const { text, from, to, note, hints } = answer;
    if (note) ask.note(inControls("maze", { error: note, hints }));
    this.#reading.suggest({ hints });
    if (!text) return;
    // On this page a cost of 0 is a wall.
    const free = options.cost?.find((cost) => Number(`${cost}`.split("=").at(-1)) === 0);
    if (free) {
      const advice = `use the command line with --cost ${free}`;
      throw new Refusal(`the explorer cannot show cells that cost 0; ${advice}`);
    }
    if (!from) ask.note("this file marks no start, so the rat waits at 0,0; place it");
    source.read = Object.assign(fromText(text), { from: from ?? [0, 0], to });
    this.#take(source.read.clone());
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
      this.#open(event.dataTransfer.files[0]);
    };
  }

  /** @param {ClipboardEvent} event */
  #paste({ target, clipboardData }) {
    if (isTyping(target) || element("maze-view").hidden || !clipboardData) return;
    const text = clipboardData.getData("text/plain");
    // A spreadsheet offers its cells both as text and as a picture of them.
    this.#open(text ? new Blob([text]) : clipboardData.files[0]);
  }
}
