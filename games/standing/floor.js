// The arena's floor. Its lines run the eight ways that one can shoot, to aim along.

import { fillCircle, newCanvas } from "../tv/canvas.js";

/** @import { Frame } from "../tv/scene.js" */

const TILE = 90;

/** @param {Frame} frame */
export function paintFloor({ width, height, scale }) {
  const ctx = newCanvas(width, height);
  const light = ctx.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, width * 0.62);
  light.addColorStop(0, "#262f4f");
  light.addColorStop(1, "#151a2d");
  ctx.fillStyle = light;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);

  const tile = TILE * scale;
  const reach = Math.ceil((width + height) / 2 / tile);
  ctx.translate(width / 2, height / 2);
  ctx.lineWidth = Math.max(1, scale);
  for (const [dx, dy, opacity] of [[1, 0, 0.09], [0, 1, 0.09], [1, 1, 0.045], [1, -1, 0.045]]) {
    ctx.strokeStyle = `rgba(140, 170, 255, ${opacity})`;
    ctx.beginPath();
    for (let line = -reach; line <= reach; line++) {
      const [x, y] = dy ? [line * tile, 0] : [0, line * tile];
      ctx.moveTo(x - dx * width, y - dy * width);
      ctx.lineTo(x + dx * width, y + dy * width);
    }
    ctx.stroke();
  }
  for (let column = -reach; column <= reach; column++) {
    for (let row = -reach; row <= reach; row++) fillCircle(ctx, "#3a4671", column * tile, row * tile, 2 * scale);
  }

  ctx.strokeStyle = "rgba(140, 170, 255, 0.12)";
  for (const [radius, thickness] of [[0.215, 0.012], [0.24, 0.003]]) {
    ctx.lineWidth = height * thickness;
    ctx.beginPath();
    ctx.arc(0, 0, height * radius, 0, 2 * Math.PI);
    ctx.stroke();
  }

  ctx.translate(-width / 2, -height / 2);
  for (const [thickness, colour] of /** @type {const} */ ([[30, "#4f6bd810"], [16, "#4f6bd828"], [6, "#5f79d8"]])) {
    ctx.lineWidth = Math.max(2, thickness * scale);
    ctx.strokeStyle = colour;
    ctx.strokeRect(0, 0, width, height);
  }
  return ctx.canvas;
}
