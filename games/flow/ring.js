// The ring of orders that a tap of FIRE opens round a cursor. An order that would be refused is dim.

import { INK } from "../shared/looks.js";
import { whyNot } from "./orders.js";
import { shiftIntoSight, signOf } from "./signs.js";
import { inUnits, stroke } from "./sprites.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Order } from "./orders.js" */
/** @import { Kit } from "./picture.js" */
/** @import { Board, Cursor } from "./wire.js" */

/** @type {{order: Order, label: string, x: number, y: number}[]} */
const CHOICES = [
  { order: "build", label: "↑ Hill", x: 0, y: -1 },
  { order: "moat", label: "↓ Moat", x: 0, y: 1 },
  { order: "build_base", label: "← Base", x: -1, y: 0 },
  { order: "para", label: "Drop →", x: 1, y: 0 },
];
const RADIUS = 0.85;
const [DIM_PAPER, DIM_PEN] = ["#252d4a", "#a3aecb"];

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Kit} kit
 * @param {Board} board
 * @param {Cursor} cursor
 * @param {boolean} isLabelled false in a crush, where the words would hide the game
 */
export function drawRing(ctx, frame, { grid, looks }, board, [, cell, nation], isLabelled) {
  const { scale, textSize } = frame;
  const [middle, { colour }] = [grid.middles[cell], looks[nation]];
  const circle = new Path2D();
  circle.arc(middle.x, middle.y, RADIUS, 0, 2 * Math.PI);
  inUnits(ctx, scale, () => {
    stroke(ctx, circle, INK, isLabelled ? 0.2 : 0.11);
    stroke(ctx, circle, colour, isLabelled ? 0.1 : 0.05);
  });
  if (!isLabelled) return;

  const signs = CHOICES.map(({ order, label, x, y }) => {
    const isDim = whyNot(order, board, cell, nation) !== "";
    const image = isDim ? signOf(label, textSize, DIM_PAPER, DIM_PEN) : signOf(label, textSize, colour);
    const gap = (RADIUS - 0.2) * scale;
    const left = middle.x * scale + x * gap + ((x - 1) * image.width) / 2;
    return { image, left, top: middle.y * scale + y * gap + ((y - 1) * image.height) / 2 };
  });
  const image = signOf("FIRE: clear", Math.round(textSize * 0.8), DIM_PAPER, "#f1f4fa");
  signs.push({ image, left: middle.x * scale - image.width / 2, top: signs[1].top + signs[1].image.height });

  // At the board's edge the signs move together, so that each stays on its own side.
  const [left, top] = [signs[2].left, signs[0].top];
  const [width, height] = [signs[3].left + signs[3].image.width - left, signs[4].top + image.height - top];
  const shift = shiftIntoSight(frame, { left, top, width, height });
  for (const sign of signs) ctx.drawImage(sign.image, Math.round(sign.left + shift.x), Math.round(sign.top + shift.y));
}
