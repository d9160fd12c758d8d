// Where a new maze comes from: the generator, pasted text, or a file chosen or dropped.

import { element, find, input, isTyping, onClick, onSubmit, select } from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { fromText } from "./file.js";
import { fromLink } from "./link.js";
import { Maze } from "./model.js";

export class Sources {
  #inquiry = new Inquiry("maze-source-status");
  /** @type {Blob | undefined} read again when an option of reading changes */
  #lastRead;
  #take;

  /** @param {(maze: Maze) => void} take */
  constructor(take) {
    this.#take = take;
    onSubmit("maze-generate", () => this.#generate());
    onClick("maze-read", () =>
      this.#read(new Blob([find("maze-text", HTMLTextAreaElement).value])),
    );
    onClick("maze-open", () => input("maze-file").click());
    input("maze-file").onchange = () => {
      this.#read(input("maze-file").files?.[0]);
      input("maze-file").value = "";
    };
    element("maze-reading").onchange = () => this.#read(this.#lastRead);
    this.#acceptDrops();
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  /**
   * Takes the maze in an address, and says whether it was sound.
   * @param {URLSearchParams} flags
   */
  follow(flags) {
    let isSound = false;
    this.#inquiry.run(async () => {
      this.#take(fromLink(flags));
      isSound = true;
    });
    return isSound;
  }

  #generate() {
    const seed = Math.floor(Math.random() * 1e9);
    const flags = { kind: select("maze-kind").value, size: input("maze-size").value, seed };
    this.#lastRead = undefined;
    this.#inquiry.run(async (ask) => {
      const { grid, from, to } = await ask.json({ verb: "maze generate", flags });
      if (!grid) return;
      const maze = new Maze(grid.length, grid[0].length, (row, col) => grid[row][col] !== 0);
      this.#take(Object.assign(maze, { from, to: [to] }));
    });
  }

  /** @param {Blob | undefined} file */
  async #read(file) {
    if (!file) return;
    const numbers = select("maze-numbers").value;
    const flags = {
      wall: numbers === "wall" && 1,
      costs: numbers === "costs",
      format: select("maze-format").value,
      header: select("maze-header").value,
      name: file instanceof File && file.name,
    };
    this.#lastRead = file;
    await this.#inquiry.run(async (ask) => {
      const { text, from, to } = await ask.explained({ verb: "maze read", flags, file });
      this.#take(Object.assign(fromText(text), { from, to }));
    });
    const error = element("maze-source-status").querySelector(".error:not(:empty)");
    if (!error) return;
    find("maze-import", HTMLDetailsElement).open = true;
    error.scrollIntoView({ block: "nearest" });
  }

  #acceptDrops() {
    const view = element("maze-view");
    view.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      view.classList.add("dropping");
    };
    view.ondragleave = () => view.classList.remove("dropping");
    view.ondrop = (event) => {
      view.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#read(event.dataTransfer.files[0]);
    };
  }

  /** @param {ClipboardEvent} event */
  #paste({ target, clipboardData }) {
    if (isTyping(target) || element("maze-view").hidden || !clipboardData) return;
    const text = clipboardData.getData("text/plain");
    // A spreadsheet offers its cells both as text and as a picture of them.
    this.#read(text ? new Blob([text]) : clipboardData.files[0]);
  }
}
