// Draws the maze and what is known about it on the canvas.

import { clamp } from "../shared/cells.js";
import { colour, onTheme } from "../shared/theme.js";
import { Bitmap } from "./bitmap.js";
import { Camera } from "./camera.js";
import { CHEESE, drawSprite, RAT } from "./sprites.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Maze } from "./model.js" */

/** A longer path goes into the bitmap, as stroking it for every frame would be slow. */
const MAX_STROKE = 4000;
/** In pixels a cell. */
const [MIN_RULED, MIN_NUMBERED] = [16, 30];

export class Scene {
  camera = new Camera();
  /** @type {Cell | undefined} the keyboard's place */
  cursor;
  /** @type {Cell[]} in places */
  #path = [];
  /** @type {number[][] | undefined} */
  #labels;
  /** @type {{cells: Cell[], shown: number, painted: number} | undefined} */
  #search;
  #bitmap;
  #needsPaint = true;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Maze} maze
   */
  constructor(canvas, maze) {
    this.canvas = canvas;
    this.maze = maze;
    this.#bitmap = new Bitmap(maze);
    this.camera.size = maze;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    onTheme(() => this.repaint());
  }

  /** @param {Maze} maze */
  load(maze) {
    const isAlike = maze.rows === this.maze.rows && maze.cols === this.maze.cols;
    this.maze = this.camera.size = maze;
    this.#bitmap = new Bitmap(maze);
    this.#path = [];
    this.#labels = this.#search = undefined;
    if (!isAlike) {
      this.cursor = undefined;
      this.camera.fit();
    }
    this.repaint();
  }

  /** @param {Cell[]} cells */
  showPath(cells) {
    this.#path = cells.map((cell) => this.maze.placeOf(cell));
    this.repaint();
  }

  /** @param {number[][] | undefined} labels */
  showRegions(labels) {
    this.#labels = labels;
    this.repaint();
  }

  /**
   * Shows the first cells that a search touched, or with no cells, no search.
   * @param {Cell[] | undefined} cells
   */
  showSearch(cells, shown = 0) {
    const before = this.#search;
    const goesOn = before?.cells === cells && shown >= (before?.painted ?? 0);
    this.#search = cells && { cells, shown, painted: before?.painted ?? 0 };
    if (goesOn) this.redraw();
    else this.repaint();
  }

  /** The radius of the rat and the cheese, which stay big enough to grab. */
  get markRadius() {
    return Math.max(10, this.camera.zoom * 0.4 + 4);
  }

  /** After a change to the maze or to its colours. */
  repaint() {
    this.#needsPaint = true;
    this.redraw();
  }

  /** After a move of the camera, the cursor or a mark. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #resize() {
    const { canvas, camera } = this;
    if (!canvas.clientWidth) return;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(camera.width * devicePixelRatio);
    canvas.height = Math.round(camera.height * devicePixelRatio);
    if (camera.isFitted) camera.fit();
    this.#draw();
  }

  #paint() {
    const [bitmap, search] = [this.#bitmap, this.#search];
    if (this.#needsPaint) {
      bitmap.paintGround();
      if (search) search.painted = 0;
      else if (this.#labels) bitmap.paintRegions(this.#labels);
      if (!search && this.#path.length > MAX_STROKE) bitmap.paintPath(this.#path);
      this.#needsPaint = false;
    }
    if (search && search.painted < search.shown) {
      bitmap.paintTouched(search.cells, search.painted, search.shown);
      search.painted = search.shown;
    }
  }

  #draw() {
    this.#frame = 0;
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const { camera, maze } = this;
    this.#paint();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    context.imageSmoothingEnabled = camera.zoom * devicePixelRatio < 1;
    context.imageSmoothingQuality = "medium";
    const [wide, high] = [maze.cols * camera.zoom, maze.rows * camera.zoom];
    context.strokeStyle = colour("wall");
    context.lineWidth = 3;
    context.strokeRect(camera.left, camera.top, wide, high);
    context.drawImage(this.#bitmap.canvas, camera.left, camera.top, wide, high);
    if (camera.zoom >= MIN_RULED && maze.scale === 1) this.#rule(context);
    const search = this.#search;
    if (search && search.shown < search.cells.length) {
      if (search.shown)
        this.#outline(context, maze.placeOf(search.cells[search.shown - 1]), "path");
    } else this.#strokePath(context);
    if (maze.costs && camera.zoom >= MIN_NUMBERED) this.#writeCosts(context, maze.costs);
    for (const mark of [...maze.to, maze.from]) {
      const centre = camera.centreOf(maze.placeOf(mark));
      drawSprite(context, mark === maze.from ? RAT : CHEESE, centre, this.markRadius);
    }
    if (this.cursor) this.#outline(context, this.cursor, "focus");
  }

  /**
   * Faint lines between the cells in sight, so that steps can be counted.
   * @param {CanvasRenderingContext2D} context
   */
  #rule(context) {
    const { left, top, zoom, width, height } = this.camera;
    const [right, bottom] = [left + this.maze.cols * zoom, top + this.maze.rows * zoom];
    const first = (/** @type {number} */ edge) => Math.max(edge + zoom, edge % zoom);
    context.fillStyle = `${colour("wall")}22`;
    for (let x = first(left); x < Math.min(width, right - 1); x += zoom) {
      context.fillRect(Math.round(x), top, 1, bottom - top);
    }
    for (let y = first(top); y < Math.min(height, bottom - 1); y += zoom) {
      context.fillRect(left, Math.round(y), right - left, 1);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string[]} costs
   */
  #writeCosts(context, costs) {
    const { camera, maze } = this;
    const [top, left] = clamp(camera.placeAt(0, 0), maze);
    const [bottom, right] = clamp(camera.placeAt(camera.width, camera.height), maze);
    context.font = `${camera.zoom / 8 + 6}px system-ui, sans-serif`;
    context.textBaseline = "top";
    context.fillStyle = colour("ink");
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) {
        if (!maze.isOpen([row, col])) continue;
        const [x, y] = [camera.left + col * camera.zoom + 3, camera.top + row * camera.zoom + 3];
        context.fillText(costs[maze.index([row, col])], x, y, camera.zoom - 6);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #strokePath(context) {
    const path = this.#path;
    // From afar, a long path would fade into the walls, and points a pixel apart suffice.
    const stride = path.length > MAX_STROKE ? Math.ceil(2 / this.camera.zoom) : 1;
    if (path.length > MAX_STROKE * stride) return;
    context.beginPath();
    for (let at = 0; at < path.length; at += stride) {
      const { x, y } = this.camera.centreOf(path[at]);
      context.lineTo(x, y);
    }
    context.lineJoin = context.lineCap = "round";
    const width = Math.max(2, Math.min(12, this.camera.zoom * 0.28));
    if (this.#search) {
      context.lineWidth = 1.6 * width;
      context.strokeStyle = colour("floor");
      context.stroke();
    }
    context.lineWidth = width;
    context.strokeStyle = colour("path");
    context.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell} place
   * @param {string} ink
   */
  #outline(context, place, ink) {
    const { x, y } = this.camera.centreOf(place);
    const side = Math.max(8, this.camera.zoom);
    for (const [width, name] of /** @type {const} */ ([
      [5, "floor"],
      [2.5, ink],
    ])) {
      context.lineWidth = width;
      context.strokeStyle = colour(name);
      context.strokeRect(x - side / 2, y - side / 2, side, side);
    }
  }
}
