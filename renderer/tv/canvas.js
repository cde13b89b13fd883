// Small helpers for drawing.

import { INK } from "../shared/looks.js";

export const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';

/**
 * A canvas off the page: draw on it once, then copy `ctx.canvas` to the screen every frame.
 * @param {number} width
 * @param {number} height
 */
export function newCanvas(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Fills a box with round corners. Most TVs are too old for `roundRect`.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string | CanvasGradient} fill
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
export function fillBox(ctx, fill, x, y, width, height, radius) {
  ctx.fillStyle = fill;
  ctx.beginPath();
  ctx.moveTo(x + radius, y);
  ctx.arcTo(x + width, y, x + width, y + height, radius);
  ctx.arcTo(x + width, y + height, x, y + height, radius);
  ctx.arcTo(x, y + height, x, y, radius);
  ctx.arcTo(x, y, x + width, y, radius);
  ctx.fill();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string | CanvasGradient} fill
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function fillCircle(ctx, fill, x, y, radius) {
  ctx.fillStyle = fill;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

/**
 * Fills a marking, or any other SVG path in a box from -10 to 10, centred on x, y.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} marking
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} [fill]
 */
export function fillMarking(ctx, marking, x, y, radius, fill = INK) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(radius / 10, radius / 10);
  ctx.fillStyle = fill;
  ctx.fill(new Path2D(marking));
  ctx.restore();
}
