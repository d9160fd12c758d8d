// Draws the maze and what is known about it on the canvas.

import { colour, onTheme } from "../shared/theme.js";
import { Bitmap } from "./bitmap.js";
import { Camera } from "./camera.js";
import { drawFlow, farthest, inkOf, writeCosts } from "./field.js";
import { CHEESE, drawSprite, RAT } from "./sprites.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Field } from "./field.js" */
/** @import { Maze } from "./model.js" */
/** @typedef {{path?: Cell[], polyline?: Cell[], labels?: number[][], field?: Field}} Known */

/** A longer path goes into the bitmap, as stroking it for every frame would be slow. */
const MAX_STROKE = 4000;
/** The cell width, in pixels, from which grid lines are drawn. */
const GRID_LINE_ZOOM = 16;

export class Scene {
  camera = new Camera();
  /** @type {Cell | undefined} the cursor that the arrow keys move */
  cursor;
  /** @type {Cell[]} as places (see `Maze`) */
  #path = [];
  /** @type {Known} */
  #known = {};
  #farthest = 1;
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
    [this.#path, this.#known, this.#search] = [[], {}, undefined];
    if (!isAlike) {
      this.cursor = undefined;
      this.camera.fit();
    }
    this.repaint();
  }

  /** @param {Known} answers each replaces the previous answer of its kind */
  show(answers) {
    const { path, field } = answers;
    Object.assign(this.#known, answers);
    if (path) this.#path = path.map((cell) => this.maze.placeOf(cell));
    if (field) this.#farthest = farthest(field);
    this.repaint();
  }

  /**
   * For a screen reader: `3,4: open, cost 5`.
   * @param {Cell} place
   */
  describe(place) {
    const { maze } = this;
    const [cell, mark] = [maze.cellAt(place), maze.markAt(place)];
    const ground = maze.isOpen(place) ? "open" : "wall";
    const cost = maze.costs && maze.isOpen(place) ? `, cost ${maze.costAt(place)}` : "";
    return `${cell}: ${mark ? (mark === maze.from ? "rat" : "cheese") : ground}${cost}`;
  }

  /**
   * Shows the first cells that a search touched. With no cells, it hides the search.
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

  /** Rebuilds the bitmap and draws it. Call it after a change to the maze or to its colours. */
  repaint() {
    this.#needsPaint = true;
    this.redraw();
  }

  /** Draws with the same bitmap. Call it after a move of the camera, the cursor or a mark. */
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
    const [{ labels, field }, { shade, radius }] = [this.#known, this.maze.settings];
    if (this.#needsPaint) {
      bitmap.paintGround();
      if (search) search.painted = 0;
      else if (field) bitmap.paintField(field, this.#farthest);
      else if (labels && shade === "regions") bitmap.paintRegions(labels);
      if (labels && Number(radius)) bitmap.paintTight(labels);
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
    if (camera.zoom >= GRID_LINE_ZOOM && maze.scale === 1) this.#drawGridLines(context);
    const search = this.#search;
    const field = search ? undefined : this.#known.field;
    const inkAt = field ? inkOf(field, this.#farthest) : () => undefined;
    if (field) drawFlow(context, camera, maze, field, inkAt);
    if (search && search.shown < search.cells.length) {
      if (search.shown)
        this.#outline(context, maze.placeOf(search.cells[search.shown - 1]), "path");
    } else {
      this.#stroke(context, this.#path, "path", 0.28, !!(search || field));
      this.#stroke(context, this.#known.polyline ?? [], "straight", 0.17, true);
    }
    writeCosts(context, camera, maze, inkAt);
    this.#drawBody(context);
    for (const mark of [...maze.to, maze.from]) {
      const centre = camera.centreOf(maze.placeOf(mark));
      drawSprite(context, mark === maze.from ? RAT : CHEESE, centre, this.markRadius);
    }
    if (this.cursor) this.#outline(context, this.cursor, "focus");
  }

  /**
   * Faint lines between the visible cells, so that steps can be counted.
   * @param {CanvasRenderingContext2D} context
   */
  #drawGridLines(context) {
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
   * A ring of the rat's radius.
   * @param {CanvasRenderingContext2D} context
   */
  #drawBody(context) {
    const radius = Number(this.maze.settings.radius) * this.camera.zoom;
    if (!(radius > 0)) return;
    const { x, y } = this.camera.centreOf(this.maze.from);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = `${colour("start")}30`;
    context.fill();
    context.lineWidth = 1.5;
    context.strokeStyle = colour("start");
    context.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Cell[]} path in places, or fractions of them
   * @param {string} ink
   * @param {number} weight its width, in cells
   * @param {boolean} isOutlined whether it gets an outline, to stand out from other colours
   */
  #stroke(context, path, ink, weight, isOutlined) {
    // Zoomed out, a path in the bitmap is too faint, so stroke it, one point per 2 pixels.
    const stride = path.length > MAX_STROKE ? Math.ceil(2 / this.camera.zoom) : 1;
    if (path.length > MAX_STROKE * stride) return;
    context.beginPath();
    for (let at = 0; at < path.length; at += stride) {
      const { x, y } = this.camera.centreOf(path[at]);
      context.lineTo(x, y);
    }
    context.lineJoin = context.lineCap = "round";
    const width = Math.max(2, Math.min(12, this.camera.zoom * weight));
    if (isOutlined) {
      context.lineWidth = 1.6 * width;
      context.strokeStyle = colour("floor");
      context.stroke();
    }
    context.lineWidth = width;
    context.strokeStyle = colour(ink);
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
