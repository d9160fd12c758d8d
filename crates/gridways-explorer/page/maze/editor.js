// Turns the pointer, the wheel and the keys into edits of the maze and moves of the camera.

import { ARROWS, clamp, same } from "../shared/cells.js";
import { chosen, onClick, onKey, select, write } from "../shared/dom.js";
import { brushCost } from "./form.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {(to: Point, from: Point) => void} Drag */

const ZOOM_STEP = 1.5;
/** @type {Record<string, string>} */
const BRUSH_KEYS = { " ": "walls", Enter: "walls", t: "terrain", i: "item" };
/**
 * A press is a tap until it has moved this many pixels. Acting at once would be wrong if a second
 * finger follows to pinch, or if the tap is for a small cell under the rat's or cheese's sprite.
 */
const TAP_TOLERANCE = { touch: 8, mouse: 4 };

export class Editor {
  /** @type {Map<number, Point>} the pointers that are down */
  #pointers = new Map();
  /** @type {Drag | undefined} */
  #drag;
  /** @type {(() => void) | undefined} what a press does if it is lifted without having moved */
  #tap;
  #hasEdited = false;
  #scene;
  #onEdit;
  #onDone;

  /**
   * @param {Scene} scene
   * @param {() => void} onEdit called at each change
   * @param {() => void} onDone called after a drag or a key that changed something
   */
  constructor(scene, onEdit, onDone) {
    this.#scene = scene;
    this.#onEdit = onEdit;
    this.#onDone = onDone;
    const { canvas } = scene;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#lift(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onfocus = () => canvas.matches(":focus-visible") && this.#moveCursor([0, 0]);
    canvas.onblur = () => {
      scene.cursor = undefined;
      scene.redraw();
    };
    onKey(canvas, (key, shift) => this.#key(key, shift));
    onClick("maze-zoom-in", () => this.#key("+", false));
    onClick("maze-zoom-out", () => this.#key("-", false));
    onClick("maze-fit", () => this.#key("0", false));
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top } = this.#scene.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {Point} point */
  #placeAt({ x, y }) {
    return this.#scene.camera.placeAt(x, y);
  }

  /** @param {Point} point */
  #markNear(point) {
    const { maze, camera, markRadius } = this.#scene;
    return [maze.from, ...maze.to].find((mark) => {
      const { x, y } = camera.centreOf(maze.placeOf(mark));
      return Math.hypot(x - point.x, y - point.y) <= markRadius;
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#pointOf(event);
    this.#scene.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#drag = this.#tap = undefined;
    if (this.#pointers.size > 1) return;
    const tool = event.button || event.shiftKey ? "pan" : chosen("maze-tool");
    const [use, grabbed] = [this.#dragWith(tool, point), tool !== "pan" && this.#markNear(point)];
    this.#drag = grabbed ? (to) => this.#put(grabbed, this.#placeAt(to)) : use;
    if (grabbed || event.pointerType === "touch") this.#tap = () => use(point, point);
    else use(point, point);
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, type }) {
    if (type === "pointerup") this.#tap?.();
    this.#pointers.delete(pointerId);
    this.#drag = this.#tap = undefined;
    this.#finish();
  }

  #edited() {
    this.#hasEdited = true;
    this.#onEdit();
  }

  #finish() {
    if (this.#hasEdited) this.#onDone();
    this.#hasEdited = false;
  }

  /**
   * @param {string} tool
   * @param {Point} point
   * @returns {Drag}
   */
  #dragWith(tool, point) {
    const { maze, camera } = this.#scene;
    if (tool === "rat") return (to) => this.#put(maze.from, this.#placeAt(to));
    if (tool === "cheese") return (to) => this.#put(maze.to[0], this.#placeAt(to));
    if (tool === "pan") return (to, from) => camera.pan(to.x - from.x, to.y - from.y);
    const paint = this.#brush(tool, clamp(this.#placeAt(point), maze));
    return (to, from) => this.#stroke(this.#placeAt(from), this.#placeAt(to), paint);
  }

  /**
   * A stroke that begins on a wall, or on the chosen terrain or item, erases in place of painting.
   * @param {string} tool
   * @param {Cell} first
   * @returns {(place: Cell) => boolean} says whether it changed the place
   */
  #brush(tool, first) {
    const { maze } = this.#scene;
    if (tool === "item") {
      const { value: symbol } = select("maze-item");
      const erases = maze.itemAt(first) === symbol;
      return (place) => maze.setItem(place, erases ? undefined : symbol);
    }
    if (tool !== "terrain") {
      const open = !maze.isOpen(first);
      return (place) => maze.setOpen(place, open);
    }
    const wanted = brushCost();
    const cost = maze.isOpen(first) && maze.costAt(first) === wanted ? 1 : wanted;
    return (place) => !!cost && maze.setCost(place, cost);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [to, from] = [this.#pointOf(event), this.#pointers.get(event.pointerId)];
    if (!from) {
      this.#scene.canvas.dataset.tool = this.#markNear(to) ? "pan" : chosen("maze-tool");
      return;
    }
    const tolerance = TAP_TOLERANCE[event.pointerType === "touch" ? "touch" : "mouse"];
    if (this.#tap && Math.hypot(to.x - from.x, to.y - from.y) < tolerance) return;
    this.#tap = undefined;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) {
      const span = (/** @type {Point} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      this.#scene.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      this.#scene.camera.zoomBy(span(to) / span(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else this.#drag?.(to, from);
    this.#scene.redraw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { x, y } = this.#pointOf(event);
    // A pinch on a touchpad comes as a wheel with Ctrl held, in small steps.
    const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    this.#scene.camera.zoomBy(Math.exp(-event.deltaY * rate), x, y);
    this.#scene.redraw();
  }

  /**
   * Sets every place along a stroke, as a 4-connected line, so that a wall has no diagonal gap.
   * @param {Cell} from
   * @param {Cell} to
   * @param {(place: Cell) => boolean} paint
   */
  #stroke(from, to, paint) {
    const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    let [changed, lastRow] = [false, from[0]];
    for (let step = 0; step <= steps; step++) {
      const [row, col] = from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps));
      for (const each of [lastRow, row]) changed = paint([each, col]) || changed;
      lastRow = row;
    }
    if (changed) this.#edited();
  }

  /**
   * Moves a mark to an open place; with no mark, puts the first cheese there.
   * @param {Cell | undefined} mark
   * @param {Cell} place
   */
  #put(mark, place) {
    const { maze } = this.#scene;
    const cell = maze.cellAt(place);
    if (!maze.isOpen(place) || (mark && same(mark, cell))) return;
    if (mark) mark.splice(0, 2, ...cell);
    else maze.to.push(cell);
    this.#edited();
  }

  /** @param {Cell} by */
  #moveCursor([down, right]) {
    const { maze, camera, cursor = maze.placeOf(maze.from) } = this.#scene;
    const place = clamp([cursor[0] + down, cursor[1] + right], maze);
    this.#scene.cursor = place;
    camera.reveal(place);
    write("spoken", this.#scene.describe(place));
    this.#scene.redraw();
    return place;
  }

  /**
   * @param {string} key
   * @param {boolean} shift
   */
  #key(key, shift) {
    const { maze, camera } = this.#scene;
    const [arrow, stride] = [ARROWS[key], shift ? 10 : 1];
    if (arrow) this.#moveCursor([arrow[0] * stride, arrow[1] * stride]);
    else if (BRUSH_KEYS[key]) {
      const place = this.#moveCursor([0, 0]);
      this.#stroke(place, place, this.#brush(BRUSH_KEYS[key], place));
    } else if (key === "r") this.#put(maze.from, this.#moveCursor([0, 0]));
    else if (key === "c") this.#put(maze.to[0], this.#moveCursor([0, 0]));
    else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
    else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") camera.fit();
    else return false;
    if (this.#hasEdited) this.#moveCursor([0, 0]);
    this.#finish();
    this.#scene.redraw();
    return true;
  }
}
