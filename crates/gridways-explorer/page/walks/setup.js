// The walks view's whole state. The form, the address, the questions and the board derive from it.

import { checkNames } from "../shared/address.js";
import { Refusal } from "../shared/api.js";
import { clamp, isOn, parsePair, same } from "../shared/cells.js";

/** @import { Cell } from "../shared/cells.js" */
/** @typedef {{rows: number, cols: number}} Size */

const MAX_SIDE = 26;
export const BAD_SIZE = `the page draws boards of 1 to ${MAX_SIDE} cells on a side; for others, use the command line`;
const SWITCHES = ["self-avoiding", "tour", "closed"];

/**
 * @param {(string | number)[]} sides
 * @returns {Size | undefined}
 */
function sizeOf(sides) {
  const [rows, cols] = sides.map(Number);
  const fits = [rows, cols].every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SIDE);
  return fits ? { rows, cols } : undefined;
}

export class Setup {
  /** A size such as `10x9` from the menu, or empty for the `rows` and `cols` that were typed. */
  board = "10x9";
  rows = "10";
  cols = "9";
  /** A name from the menu, or empty for the `betza` that was typed. */
  named = "horse";
  betza = "WN";
  /** Empty, or the value of `--wrap`. */
  wrap = "";
  /** Empty for any walks, `any-length` for self-avoiding walks whatever k is, or one of SWITCHES. */
  kind = "";
  steps = "10";
  mod = "";
  seed = 1;
  // Marks off a board that has shrunk are kept, since typing 12 in Rows briefly makes it 1.
  /** @type {Cell} */
  #from = [0, 0];
  /** @type {{walk?: Cell, tour?: Cell}} a missing target means any cell */
  #targets = { walk: [7, 7] };
  /** @type {Cell[]} */
  #blocks = [];

  /** `undefined` if the size that was typed cannot be drawn. */
  get wantedSize() {
    return sizeOf(parsePair(this.board) ?? [this.rows, this.cols]);
  }

  get size() {
    return this.wantedSize ?? { rows: 1, cols: 1 };
  }

  get isXiangqi() {
    return this.board === "10x9";
  }

  get isTour() {
    return this.kind === "tour" || this.kind === "closed";
  }

  get hasSteps() {
    return !this.isTour && this.kind !== "any-length";
  }

  get piece() {
    return this.named || this.betza.trim() || "knight";
  }

  get from() {
    return clamp(this.#from, this.size);
  }

  get to() {
    const target = this.#targets[this.isTour ? "tour" : "walk"];
    return target && this.kind !== "closed" ? clamp(target, this.size) : undefined;
  }

  get blocks() {
    const { size, from, to = from } = this;
    return this.#blocks.filter((cell) => isOn(cell, size) && !same(cell, from) && !same(cell, to));
  }

  /** The board and the piece, as the command line takes them. */
  get flags() {
    return {
      board: `${this.size.rows}x${this.size.cols}`,
      wrap: this.wrap,
      piece: this.piece,
      from: `${this.from}`,
      to: this.kind !== "closed" && `${this.to ?? "any"}`,
      block: this.blocks.map(String),
    };
  }

  /** The flags of the board and the piece, and those that choose the kind of walk. */
  get walkFlags() {
    return {
      ...this.flags,
      "self-avoiding": !!this.kind && !this.isTour,
      tour: this.isTour,
      closed: this.kind === "closed",
      steps: this.isTour ? "" : (this.hasSteps && this.steps.trim()) || (this.kind ? "any" : "0"),
    };
  }

  toLink() {
    return { ...this.walkFlags, mod: this.mod.trim(), seed: this.seed !== 1 && this.seed };
  }

  /**
   * @param {URLSearchParams} flags
   * @param {{boards: string[], pieces: string[]}} menus
   */
  static fromLink(flags, { boards, pieces }) {
    const names = ["board", "wrap", "piece", "from", "to", "steps", "mod", "seed", ...SWITCHES];
    checkNames(flags, names, ["block"]);
    const size = sizeOf(parsePair(flags.get("board") ?? "10x9") ?? []);
    if (!size) throw new Refusal(BAD_SIZE);
    const setup = new Setup();
    [setup.rows, setup.cols] = [`${size.rows}`, `${size.cols}`];
    setup.board = boards.find((name) => name === `${size.rows}x${size.cols}`) ?? "";
    const piece = flags.get("piece") ?? "horse";
    setup.named = pieces.includes(piece) ? piece : "";
    if (!setup.named) setup.betza = piece;
    setup.kind = SWITCHES.findLast((name) => flags.has(name)) ?? "";
    if (setup.kind === "self-avoiding" && (flags.get("steps") ?? "any") === "any")
      setup.kind = "any-length";
    else setup.steps = flags.get("steps") ?? "10";
    setup.wrap = flags.get("wrap") ?? "";
    if (!["", "rows", "cols", "both"].includes(setup.wrap))
      throw new Refusal("its 'wrap' is none of rows, cols, both");
    setup.mod = flags.get("mod") ?? "";
    const [seed, to] = [flags.get("seed") ?? "1", flags.get("to") ?? "any"];
    if (!/^\d{1,15}$/.test(seed)) throw new Refusal("its seed is no number of up to 15 digits");
    setup.seed = Number(seed);
    if (setup.isTour && flags.has("steps")) throw new Refusal("a tour takes no 'steps'");
    if (setup.kind === "closed" && to !== "any") throw new Refusal("a closed tour takes no 'to'");
    setup.#from = cellOn(size, flags.get("from") ?? "0,0");
    setup.#targets = to === "any" ? {} : { [setup.isTour ? "tour" : "walk"]: cellOn(size, to) };
    setup.#blocks = flags.getAll("block").map((text) => cellOn(size, text));
    if (setup.blocks.length < setup.#blocks.length)
      throw new Refusal("it has an obstacle on the start or the target");
    return setup;
  }

  /**
   * Puts the start on a cell, or toggles the target or an obstacle there.
   * @param {string} tool
   * @param {Cell} cell
   */
  mark(tool, cell) {
    const { from, to } = this;
    const [wasBlocked, isTarget] = [this.isBlocked(cell), !!to && same(to, cell)];
    if (tool === "target" && this.kind === "closed") return;
    this.#blocks = this.#blocks.filter((block) => !same(block, cell));
    if (tool === "start") this.#from = cell;
    else if (tool === "target")
      this.#targets[this.isTour ? "tour" : "walk"] = isTarget ? undefined : cell;
    else if (!wasBlocked && !isTarget && !same(from, cell)) this.#blocks.push(cell);
  }

  clear() {
    this.#blocks = [];
  }

  /** @param {Cell} cell */
  isBlocked(cell) {
    return (
      this.#blocks.some((one) => same(one, cell)) && this.blocks.some((one) => same(one, cell))
    );
  }
}

/**
 * The cell `ROW,COL`, or the square `b3`, whose ranks count from the bottom.
 * @param {Size} size
 * @param {string} text
 * @returns {Cell}
 */
function cellOn(size, text) {
  const [, file, rank] = /^([a-z])(\d+)$/.exec(text.toLowerCase()) ?? [];
  /** @type {Cell | undefined} */
  const cell = file ? [size.rows - Number(rank), file.charCodeAt(0) - 97] : parsePair(text);
  if (cell && isOn(cell, size)) return cell;
  throw new Refusal(`'${text.slice(0, 32)}' is not one cell of a ${size.rows}x${size.cols} board`);
}
