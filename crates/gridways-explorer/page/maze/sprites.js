// The rat, the cheese and the items, each 24 units wide about the origin.

import { colour } from "../shared/theme.js";

/** @import { Item } from "./items.js" */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 1 ${2 * radius} 0a${radius} ${radius} 0 1 1 ${-2 * radius} 0`;

/** @typedef {{ground: string, ink: string, body: Path2D, holes: Path2D}} Sprite */

/** @type {Sprite} */
export const RAT = {
  ground: "start",
  ink: "#ffffff",
  body: new Path2D(
    `${disc(-4.8, -3.8, 3.5)}${disc(4.8, -3.8, 3.5)}M-5.4 0C-5.4-5.5 5.4-5.5 5.4 0C5.4 3 2 6 1.2 7.6Q0 9-1.2 7.6C-2 6-5.4 3-5.4 0`,
  ),
  holes: new Path2D(disc(-2.1, 1, 0.95) + disc(2.1, 1, 0.95) + disc(0, 6, 0.8)),
};

/** @type {Sprite} */
export const CHEESE = {
  ground: "goal",
  ink: "#4a3200",
  body: new Path2D("M-7.5-.4H7.5V5.8H-7.5ZM-7.2-1.5L2.5-7.2Q6.8-5.6 7.5-1.5Z"),
  holes: new Path2D(disc(-3.8, 2.8, 1.4) + disc(1, 1.8, 1) + disc(4.4, 3.4, 1.2)),
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sprite} sprite
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
export function drawSprite(context, sprite, { x, y }, radius) {
  context.save();
  context.translate(x, y);
  context.scale(radius / 12, radius / 12);
  context.beginPath();
  context.arc(0, 0, 12, 0, 2 * Math.PI);
  context.lineWidth = 2.5;
  context.strokeStyle = colour("floor");
  context.stroke();
  context.fillStyle = colour(sprite.ground);
  context.fill();
  context.fillStyle = sprite.ink;
  context.fill(sprite.body);
  context.fillStyle = colour(sprite.ground);
  context.fill(sprite.holes);
  context.restore();
}

/** @type {Record<Item["kind"], Path2D>} a one-way arrow points right */
const SHAPES = {
  portal: new Path2D(disc(0, 0, 10.5) + disc(0, 0, 7.5)),
  "one-way": new Path2D("M-8-2.5H0V-7.5L9 0L0 7.5V2.5H-8Z"),
  key: new Path2D(`${disc(-4, 0, 7)}M3-1.5H11.5V6H9V1.5H7.5V4.5H5V1.5H3Z`),
  door: new Path2D("M-9 11V-2a9 9 0 0 1 18 0V11Z"),
};

/**
 * Items of one kind differ in their letter as well as their colour.
 * @param {CanvasRenderingContext2D} context
 * @param {string} symbol
 * @param {Item} item
 * @param {{x: number, y: number, angle: number}} centre
 * @param {number} radius
 */
export function drawItem(context, symbol, { kind, colour: number }, { x, y, angle }, radius) {
  const ink = colour(kind === "one-way" ? "muted" : `item-${number}`);
  context.save();
  context.translate(x, y);
  context.scale(radius / 12, radius / 12);
  context.rotate(angle);
  if (kind === "portal") {
    context.fillStyle = colour("floor");
    context.fill(SHAPES.portal);
  }
  context.fillStyle = ink;
  context.fill(SHAPES[kind], "evenodd");
  if (kind !== "one-way") {
    context.font = "700 12px system-ui, sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = kind === "portal" ? ink : colour("floor");
    context.fillText(symbol, kind === "key" ? -4 : 0, kind === "door" ? 2 : 0.5);
  }
  context.restore();
}
