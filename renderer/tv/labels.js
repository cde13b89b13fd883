// Players' names on the arena. Text is slow to draw, so each name is drawn once and then copied.

import { INK, lookOf, shade } from "../shared/looks.js";
import { FONT, newCanvas } from "./canvas.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame } from "./scene.js" */

const WIDEST_IN_LETTERS = 6.5;
const MOST_SQUEEZE = 1.25;

/** @type {WeakMap<Player, {size: number, image: HTMLCanvasElement}>} */
const drawn = new WeakMap();

/**
 * Draws a player's name in their colour, kept inside the arena. A bot's is marked.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Player} player from `stage.player`
 * @param {number} x the label's centre, in pixels
 * @param {number} y its bottom edge, in pixels. It is about 1.4 times `frame.textSize` high.
 */
export function drawLabel(ctx, frame, player, x, y) {
  let label = drawn.get(player);
  if (!label || label.size !== frame.textSize) {
    label = { size: frame.textSize, image: paint(player, frame.textSize) };
    drawn.set(player, label);
  }
  const { width, height } = label.image;
  const left = Math.max(0, Math.min(frame.width - width, x - width / 2));
  ctx.drawImage(label.image, Math.round(left), Math.round(Math.max(0, y - height)));
}

/**
 * @param {Player} player
 * @param {number} size
 */
function paint(player, size) {
  const font = player.bot ? `600 ${size * 0.85}px ${FONT}` : `800 ${size}px ${FONT}`;
  const widest = size * WIDEST_IN_LETTERS;
  const ctx = newCanvas(1, size * 1.4);
  ctx.font = font;
  const name = shortened(ctx, player.name, widest * MOST_SQUEEZE);
  const text = player.bot && !/\bbot\b/i.test(name) ? `${name} · bot` : name;
  const width = Math.min(widest, ctx.measureText(text).width);

  ctx.canvas.width = Math.ceil(width + size * 0.5);
  ctx.font = font;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = size * 0.3;
  ctx.strokeStyle = INK;
  ctx.fillStyle = player.bot ? "#b4bdd4" : shade(lookOf(player).colour, 0.35);
  ctx.strokeText(text, ctx.canvas.width / 2, size * 0.74, widest);
  ctx.fillText(text, ctx.canvas.width / 2, size * 0.74, widest);
  return ctx.canvas;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} name
 * @param {number} widest
 */
function shortened(ctx, name, widest) {
  const letters = Array.from(name);
  let text = name;
  while (letters.length > 1 && ctx.measureText(text).width > widest) {
    letters.pop();
    text = `\u2068${letters.join("")}…\u2069`; // isolated, so that the dots end an Arabic name on its left
  }
  return text;
}
