// The marks that tracks leave on the ground, which fade in a moment.

import { GROUND, STEPS, tileAt } from "./state.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Point, Tank, TileMap } from "./state.js" */

const FADES_MS = 2000;
const GAP = 0.4;
const MOST_TANKS = 20; // in a crowd they are only clutter
const [LENGTH, WIDTH, OFF_CENTRE] = [0.18, 0.42, 0.74];

export class Treads {
  constructor() {
    /** @type {(Point & {upright: boolean, at: number})[]} */
    this._marks = [];
    /** @type {Map<string, Point>} where each tank last left one */
    this._last = new Map();
  }

  /**
   * @param {Tank[]} tanks
   * @param {TileMap} map
   * @param {number} now
   */
  note(tanks, map, now) {
    const before = this._last;
    this._last = new Map();
    this._marks = this._marks.filter((mark) => now - mark.at < FADES_MS);
    for (const tank of tanks.length > MOST_TANKS ? [] : tanks) {
      const last = before.get(tank.id) || tank;
      const moved = Math.abs(tank.x - last.x) + Math.abs(tank.y - last.y) >= GAP;
      this._last.set(tank.id, moved ? tank : last);
      const [dx, dy] = STEPS[tank.direction];
      for (const side of moved ? [-OFF_CENTRE, OFF_CENTRE] : []) {
        const [x, y] = [tank.x + 1 + dy * side, tank.y + 1 + dx * side];
        if (tileAt(map, Math.floor(x), Math.floor(y)) !== GROUND) continue;
        this._marks.push({ x, y, upright: dx === 0, at: now });
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  draw(ctx, { now, scale }) {
    ctx.fillStyle = "#46537f";
    for (const { x, y, upright, at } of this._marks) {
      const [width, height] = upright ? [WIDTH, LENGTH] : [LENGTH, WIDTH];
      ctx.globalAlpha = Math.max(0, Math.min(0.7, 1 - (now - at) / FADES_MS));
      ctx.fillRect((x - width / 2) * scale, (y - height / 2) * scale, width * scale, height * scale);
    }
    ctx.globalAlpha = 1;
  }
}
