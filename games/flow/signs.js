// Words on the board. Text is slow to draw, so each sign is drawn once and then copied.

import { INK } from "../shared/looks.js";
import { FONT, fillBox, newCanvas } from "../tv/canvas.js";

/** @import { Frame } from "../tv/scene.js" */

const MOST_KEPT = 100;

/** @type {Map<string, HTMLCanvasElement>} */
const kept = new Map();

/**
 * @param {string} text
 * @param {number} size of the text, in pixels
 * @param {string} paper
 * @param {string} [pen]
 */
export function signOf(text, size, paper, pen = INK) {
  const key = [text, size, paper, pen].join();
  const known = kept.get(key);
  if (known) return known;
  const font = `800 ${size}px ${FONT}`;
  const ctx = newCanvas(1, size * 1.6);
  ctx.font = font;
  ctx.canvas.width = Math.ceil(ctx.measureText(text).width + size);
  const [{ width, height }, edge] = [ctx.canvas, size * 0.1];
  fillBox(ctx, INK, 0, 0, width, height, size * 0.5);
  fillBox(ctx, paper, edge, edge, width - 2 * edge, height - 2 * edge, size * 0.4);
  ctx.font = font;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.fillStyle = pen;
  ctx.fillText(text, width / 2, height * 0.53);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, ctx.canvas);
  return ctx.canvas;
}

/**
 * How far a box must move to be in sight. All in pixels.
 * @param {Frame} frame
 * @param {{left: number, top: number, width: number, height: number}} box
 */
export function shiftIntoSight(frame, { left, top, width, height }) {
  const sight = frame.inSight || { left: 0, top: 0, width: frame.width, height: frame.height };
  /** @type {(at: number, length: number, from: number, span: number, all: number) => number} */
  const shift = (at, length, from, span, all) =>
    Math.max(0, from, Math.min(at, Math.min(all, from + span) - length)) - at;
  return {
    x: shift(left, width, sight.left, sight.width, frame.width),
    y: shift(top, height, sight.top, sight.height, frame.height),
  };
}
