// The goal. It shines through the fog, so that everyone knows where to head, though not how to get there.

import { INK } from "../shared/looks.js";
import { fillCircle, fillMarking } from "../tv/canvas.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Tile } from "./wire.js" */

export const GOLD = "#ffd83d";
const PULSE_MS = 1800;
const POINTER = "M10 0-8 8-4 0-8-8Z";

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Tile} goal
 */
export function drawFlag(ctx, { now, scale, textSize, calm }, goal) {
  const time = calm ? 0 : now;
  const size = Math.max(scale, textSize);
  const pulse = (time % PULSE_MS) / PULSE_MS;
  ctx.save();
  ctx.translate((goal.x + 0.5) * scale, (goal.y + 0.5) * scale);
  ctx.scale(size, size);

  const glow = ctx.createRadialGradient(0, 0, 0.2, 0, 0, 1.5);
  glow.addColorStop(0, "rgba(255, 216, 61, 0.5)");
  glow.addColorStop(1, "rgba(255, 216, 61, 0)");
  fillCircle(ctx, glow, 0, 0, 1.5);
  ctx.strokeStyle = `rgba(255, 216, 61, ${0.7 * (1 - pulse)})`;
  ctx.lineWidth = 0.07;
  ctx.beginPath();
  ctx.arc(0, 0, 0.45 + pulse, 0, 2 * Math.PI);
  ctx.stroke();
  fillCircle(ctx, GOLD, 0, 0, 0.42);
  fillCircle(ctx, "#c99a12", 0, 0, 0.26);

  ctx.fillStyle = INK;
  ctx.fillRect(-0.08, -1.08, 0.16, 1.16);
  const square = 0.2;
  for (let column = 0; column < 4; column++) {
    const top = -1 + Math.sin(time / 260 - column) * 0.025 * column;
    ctx.fillStyle = "#ffffff";
    ctx.fillRect(column * square, top - 0.03, square + 0.03, 3 * square + 0.06);
    ctx.fillStyle = INK;
    for (let row = column % 2; row < 3; row += 2) ctx.fillRect(column * square, top + row * square, square, square);
  }
  ctx.fillStyle = "#ffffff";
  ctx.fillRect(-0.04, -1.05, 0.08, 1.1);
  ctx.restore();
}

/**
 * On a phone that does not have the flag in sight, an arrow at the edge says where it is.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Tile} goal
 */
export function pointToFlag(ctx, { scale, textSize, inSight }, goal) {
  if (!inSight) return;
  const [halfWidth, halfHeight] = [inSight.width / 2, inSight.height / 2];
  const [x, y] = [inSight.left + halfWidth, inSight.top + halfHeight];
  const [dx, dy] = [(goal.x + 0.5) * scale - x, (goal.y + 0.5) * scale - y];
  if (Math.abs(dx) <= halfWidth && Math.abs(dy) <= halfHeight) return;
  const part = Math.min((halfWidth - textSize) / Math.abs(dx), (halfHeight - textSize) / Math.abs(dy));
  ctx.save();
  ctx.translate(x + dx * part, y + dy * part);
  ctx.rotate(Math.atan2(dy, dx));
  fillMarking(ctx, POINTER, 0, 0, textSize * 0.8, GOLD);
  ctx.restore();
}
