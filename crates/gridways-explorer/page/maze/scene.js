// Draws the maze and what is known about it on the canvas.

import { colour, onTheme } from "../shared/theme.js";
import { Bitmap } from "./bitmap.js";
import { Camera } from "./camera.js";
import { angleOf, drawFlow, farthest, inkOf, writeCosts } from "./field.js";
import { drawGround } from "./ground.js";
import { ITEMS } from "./items.js";
import { layoutOf } from "./layout.js";
import { drawLine, lineOf, MAX_STROKE } from "./paths.js";
import { CHEESE, drawItem, drawSprite, RAT } from "./sprites.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Field } from "./field.js" */
/** @import { Maze } from "./model.js" */
/** @typedef {{path?: Cell[], polyline?: Cell[], chokepoints?: Cell[], labels?: number[][], field?: Field}} Known */

export class Scene {
  /** @type {Cell | undefined} the cursor that the arrow keys move */
  cursor;
  /** @type {Cell[]} as places (see `Maze`) */
  #path = [];
  #line;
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
    this.#line = lineOf([], maze);
    this.camera = new Camera(layoutOf(maze));
    new ResizeObserver(() => this.#resize()).observe(canvas);
    onTheme(() => this.repaint());
  }

  /** @param {Maze} maze */
  load(maze) {
    this.maze = maze;
    this.#bitmap = new Bitmap(maze);
    [this.#known, this.#search] = [{}, undefined];
    this.show({ path: [] });
    this.reshape();
  }

  /** Call it after a change to the shape of the cells. */
  reshape() {
    const [before, layout] = [this.camera.layout, layoutOf(this.maze)];
    this.camera.layout = layout;
    if (`${before.extent}` === `${layout.extent}`) return;
    this.cursor = undefined;
    this.camera.fit();
  }

  /** @param {Known} answers each replaces the previous answer of its kind */
  show(answers) {
    const { path, field } = answers;
    Object.assign(this.#known, answers);
    if (path) {
      this.#path = path.map((cell) => this.maze.placeOf(cell));
      this.#line = lineOf(this.#path, this.maze);
    }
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
    const ground =
      ITEMS.get(maze.itemAt(place) ?? "")?.name ?? (maze.isOpen(place) ? "open" : "wall");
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
    drawGround(context, camera, maze, this.#bitmap);
    const search = this.#search;
    const field = search ? undefined : this.#known.field;
    const inkAt = field ? inkOf(field, this.#farthest) : () => undefined;
    if (field) drawFlow(context, camera, maze, field, inkAt);
    if (search && search.shown < search.cells.length) {
      if (search.shown)
        this.#outline(context, maze.placeOf(search.cells[search.shown - 1]), "path");
    } else {
      const polyline = this.#known.polyline ?? [];
      const straight = { strokes: [polyline], jumps: [], length: polyline.length };
      drawLine(context, camera, this.#line, {
        ink: "path",
        weight: 0.28,
        isOutlined: !!(search || field),
      });
      drawLine(context, camera, straight, { ink: "straight", weight: 0.17, isOutlined: true });
    }
    this.#drawChokepoints(context);
    this.#drawItems(context);
    writeCosts(context, camera, maze, inkAt);
    this.#drawBody(context);
    for (const mark of [...maze.to, maze.from]) {
      const centre = camera.centreOf(maze.placeOf(mark));
      drawSprite(context, mark === maze.from ? RAT : CHEESE, centre, this.markRadius);
    }
    if (this.cursor) this.#outline(context, this.cursor, "focus");
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawChokepoints(context) {
    const radius = Math.max(2, Math.min(14, this.camera.zoom * 0.27));
    context.fillStyle = colour("focus");
    for (const cell of this.#known.chokepoints ?? []) {
      const { x, y } = this.camera.centreOf(this.maze.placeOf(cell));
      if (
        x < -radius ||
        y < -radius ||
        x > this.camera.width + radius ||
        y > this.camera.height + radius
      )
        continue;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawItems(context) {
    const { camera, maze } = this;
    for (const [index, symbol] of maze.items) {
      /** @type {Cell} */
      const cell = [Math.floor(index / maze.cols), index % maze.cols];
      const item = ITEMS.get(symbol);
      if (!item) continue;
      const angle = item.step ? angleOf(camera, cell, item.step) : 0;
      drawItem(
        context,
        symbol,
        item,
        { ...camera.centreOf(cell), angle },
        Math.max(5, camera.zoom * 0.48),
      );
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
