// The board, its marks and the piece's rules, kept in step with the form and the address.

import { clamp, isOn, parsePair, same } from "../shared/cells.js";
import { element, input, select } from "../shared/dom.js";

/** @import { Cell } from "../shared/cells.js" */

const MAX_SIDE = 26;
const NAMED_BOARDS = ["10x9", "8x8"];

export class Setup {
  size = { rows: 10, cols: 9 };
  /** @type {Cell} */
  from = [0, 0];
  /** @type {Cell | undefined} none stands for any cell */
  to = [7, 7];
  /** @type {Cell[]} */
  blocks = [];

  get isXiangqi() {
    return select("walks-board").value === "10x9";
  }

  get piece() {
    return select("walks-piece").value || input("walks-betza").value.trim() || "knight";
  }

  /** The flags that every question takes. */
  flags() {
    return {
      board: `${this.size.rows}x${this.size.cols}`,
      piece: this.piece,
      from: `${this.from}`,
      to: `${this.to ?? "any"}`,
      block: this.blocks.map(String),
    };
  }

  /** Takes the board's size from the form, keeping the marks that still fit. */
  readForm() {
    const isCustom = !select("walks-board").value;
    element("walks-sides").hidden = !isCustom;
    element("walks-notation").hidden = !!select("walks-piece").value;
    const typed = ["walks-rows", "walks-cols"].map((id) => Math.round(input(id).valueAsNumber));
    const [rows, cols] = (parsePair(select("walks-board").value) ?? typed).map((side) =>
      Math.max(1, Math.min(MAX_SIDE, side || 1)),
    );
    const size = { rows, cols };
    [input("walks-rows").value, input("walks-cols").value] = [`${rows}`, `${cols}`];
    this.size = size;
    this.from = clamp(this.from, size);
    this.to &&= clamp(this.to, size);
    this.blocks = this.blocks.filter((cell) => isOn(cell, size) && !this.#isMarked(cell));
  }

  /** @param {URLSearchParams} flags */
  readAddress(flags) {
    const [rows, cols] = parsePair(flags.get("board")) ?? [10, 9];
    [input("walks-rows").value, input("walks-cols").value] = [`${rows}`, `${cols}`];
    select("walks-board").value = NAMED_BOARDS.find((name) => name === `${rows}x${cols}`) ?? "";
    const piece = flags.get("piece") ?? "horse";
    const isListed = [...select("walks-piece").options].some(({ value }) => value === piece);
    select("walks-piece").value = isListed ? piece : "";
    if (!isListed) input("walks-betza").value = piece;
    input("walks-steps").value = flags.get("steps") ?? "10";
    input("walks-mod").value = flags.get("mod") ?? "";
    this.from = parsePair(flags.get("from")) ?? [0, 0];
    this.to = parsePair(flags.get("to"));
    this.blocks = flags
      .getAll("block")
      .map(parsePair)
      .filter((cell) => cell !== undefined);
  }

  /**
   * Puts the start on a cell, or puts or takes the target or an obstacle.
   * @param {string} tool
   * @param {Cell} cell
   */
  mark(tool, cell) {
    const wasBlocked = this.isBlocked(cell);
    this.blocks = this.blocks.filter((block) => !same(block, cell));
    if (tool === "start") this.from = cell;
    else if (tool === "target") this.to = this.to && same(this.to, cell) ? undefined : cell;
    else if (!wasBlocked && !this.#isMarked(cell)) this.blocks.push(cell);
  }

  /** @param {Cell} cell */
  isBlocked(cell) {
    return this.blocks.some((block) => same(block, cell));
  }

  /** @param {Cell} cell */
  #isMarked(cell) {
    return same(cell, this.from) || (!!this.to && same(cell, this.to));
  }
}
