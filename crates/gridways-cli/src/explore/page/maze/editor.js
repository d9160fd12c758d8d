// Turns the pointer, the wheel and the keys into edits of the maze and moves of the camera.

import { ARROWS, clamp, same } from "../shared/cells.js";
import { chosen, onClick, onKey, write } from "../shared/dom.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {(to: Point, from: Point) => void} Drag */

const ZOOM_STEP = 1.5;
/** A finger draws only once it has moved this far or lifted, since it may be half of a pinch. */
const FINGER_SLACK = 8;

export class Editor {
  /** @type {Map<number, Point>} the pointers that are down */
  #pointers = new Map();
  /** @type {Drag | undefined} */
  #drag;
  /** @type {Point | undefined} where a finger landed that has not drawn yet */
  #resting;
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
    if (this.#pointers.size > 1) {
      this.#drag = this.#resting = undefined;
      return;
    }
    this.#drag = this.#dragFrom(
      point,
      event.button || event.shiftKey ? "pan" : chosen("maze-tool"),
    );
    if (event.pointerType === "touch") this.#resting = point;
    else this.#drag(point, point);
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, type }) {
    if (this.#resting && type === "pointerup") this.#drag?.(this.#resting, this.#resting);
    this.#pointers.delete(pointerId);
    this.#drag = this.#resting = undefined;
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
   * @param {Point} point
   * @param {string} tool
   * @returns {Drag}
   */
  #dragFrom(point, tool) {
    const { maze, camera } = this.#scene;
    const grabbed = this.#markNear(point);
    if (grabbed) return (to) => to !== point && this.#put(grabbed, this.#placeAt(to));
    if (tool === "rat") return (to) => this.#put(maze.from, this.#placeAt(to));
    if (tool === "cheese") return (to) => this.#put(maze.to[0], this.#placeAt(to));
    if (tool === "pan") return (to, from) => camera.pan(to.x - from.x, to.y - from.y);
    const open = !maze.isOpen(clamp(this.#placeAt(point), maze));
    return (to, from) => this.#stroke(this.#placeAt(from), this.#placeAt(to), open);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [to, from] = [this.#pointOf(event), this.#pointers.get(event.pointerId)];
    if (!from) {
      this.#scene.canvas.dataset.tool = this.#markNear(to) ? "pan" : chosen("maze-tool");
      return;
    }
    if (this.#resting && Math.hypot(to.x - from.x, to.y - from.y) < FINGER_SLACK) return;
    this.#resting = undefined;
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
   * Sets every place along a stroke, with no diagonal gap to slip through.
   * @param {Cell} from
   * @param {Cell} to
   * @param {boolean} open
   */
  #stroke(from, to, open) {
    const { maze } = this.#scene;
    const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    let [changed, lastRow] = [false, from[0]];
    for (let step = 0; step <= steps; step++) {
      const [row, col] = from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps));
      for (const each of [lastRow, row]) changed = maze.setOpen([each, col], open) || changed;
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
    write("spoken", `${maze.cellAt(place)}: ${maze.isOpen(place) ? "open" : "wall"}`);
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
    else if (key === " " || key === "Enter") {
      const place = this.#moveCursor([0, 0]);
      this.#stroke(place, place, !maze.isOpen(place));
    } else if (key === "r") this.#put(maze.from, this.#moveCursor([0, 0]));
    else if (key === "c") this.#put(maze.to[0], this.#moveCursor([0, 0]));
    else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
    else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") camera.fit();
    else return false;
    this.#finish();
    this.#scene.redraw();
    return true;
  }
}
