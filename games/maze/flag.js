// The goal. It shines through the fog, so that everyone knows where to head, though not how to get there.

import { INK } from "../shared/looks.js";
import { fillCircle } from "../tv/canvas.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Tile } from "./wire.js" */

export const GOLD = "#ffd83d";
const PULSE_MS = 1800;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Frame} frame
 * @param {Tile} goal
 */
export function drawFlag(ctx, { now, scale, textSize }, goal) {
  const size = Math.max(scale, textSize);
  const pulse = (now % PULSE_MS) / PULSE_MS;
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
    const top = -1 + Math.sin(now / 260 - column) * 0.025 * column;
    ctx.fillStyle = "#ffffff";
    ctx.fillRect(column * square, top - 0.03, square + 0.03, 3 * square + 0.06);
    ctx.fillStyle = INK;
    for (let row = column % 2; row < 3; row += 2) ctx.fillRect(column * square, top + row * square, square, square);
  }
  ctx.fillStyle = "#ffffff";
  ctx.fillRect(-0.04, -1.05, 0.08, 1.1);
  ctx.restore();
}
