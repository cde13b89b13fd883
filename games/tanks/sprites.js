// Pictures of tanks, bullets and power-ups. Each is painted once for the current scale, in tiles about its centre.

import { INK, lookOf, shade } from "../shared/looks.js";
import { fillBox, fillCircle, fillMarking, newCanvas } from "../tv/canvas.js";
import { STEPS } from "./state.js";

/** @import { Direction, Player } from "../shared/wire.js" */

export const TRACK_FRAMES = 4;
const TREAD_GAP = 0.36;
const FULL_HP = 3;

/** @type {Record<string, {colour: string, symbol: string}>} */
export const POWERS = {
  shield: { colour: "#6fd8ff", symbol: "M0-10 8.5-6.5C8.5 2 6 7 0 10-6 7-8.5 2-8.5-6.5Z" },
  speed: { colour: "#ffd83d", symbol: "M-10-8H-5L2 0-5 8H-10L-3 0ZM-1-8H4L11 0 4 8H-1L6 0Z" },
  rapid: { colour: "#ff9a5c", symbol: "M-9 8V-3L-6.5-8-4-3V8ZM-2.5 8V-3L0-8 2.5-3V8ZM4 8V-3L6.5-8 9-3V8Z" },
  repair: { colour: "#6ef0a5", symbol: "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z" },
};

export class Sprites {
  /** @param {number} scale */
  constructor(scale) {
    this.scale = scale;
    /** @type {WeakMap<object, Record<string, HTMLCanvasElement>>} */
    this._painted = new WeakMap();
  }

  /**
   * @param {Direction} direction
   * @param {number} frame
   */
  tracks(direction, frame) {
    return this._get(this, `tracks ${direction} ${frame}`, 2.5, (ctx) => {
      fillBox(ctx, "rgba(4, 6, 16, 0.45)", -0.88, -0.8, 2, 2, 0.35);
      face(ctx, direction);
      for (const left of [-0.98, 0.5]) {
        fillBox(ctx, INK, left, -0.94, 0.48, 1.9, 0.16);
        ctx.save();
        ctx.clip();
        for (let y = -1 - (frame / TRACK_FRAMES) * TREAD_GAP; y < 1; y += TREAD_GAP) {
          fillBox(ctx, "#8590b0", left + 0.06, y, 0.36, 0.19, 0.04);
        }
        ctx.restore();
      }
    });
  }

  /**
   * @param {Player} player
   * @param {Direction} direction
   */
  hull(player, direction) {
    return this._get(player, direction, 2.6, (ctx) => {
      const { colour, marking } = lookOf(player);
      const [dx, dy] = STEPS[direction];
      ctx.save();
      face(ctx, direction);
      fillBox(ctx, INK, -0.73, -0.83, 1.46, 1.74, 0.3);
      fillBox(ctx, shade(colour, -0.22), -0.67, -0.77, 1.34, 1.62, 0.25);
      fillBox(ctx, shade(colour, 0.15), -0.55, -0.72, 1.1, 0.16, 0.08);
      fillBox(ctx, INK, -0.19, -1.2, 0.38, 1, 0.06);
      fillBox(ctx, INK, -0.25, -1.26, 0.5, 0.34, 0.1);
      fillBox(ctx, colour, -0.12, -1.1, 0.24, 0.9, 0.04);
      fillBox(ctx, shade(colour, 0.6), -0.19, -1.2, 0.38, 0.22, 0.06);
      ctx.restore();

      // The turret is lit from above and its marking stays upright, whichever way the tank faces.
      const [x, y] = [-0.1 * dx, -0.1 * dy];
      const light = ctx.createLinearGradient(0, y - 0.6, 0, y + 0.6);
      light.addColorStop(0, shade(colour, 0.45));
      light.addColorStop(0.6, colour);
      fillCircle(ctx, shade(colour, -0.6), x, y + 0.03, 0.66);
      fillCircle(ctx, light, x, y, 0.61);
      fillMarking(ctx, marking, x, y, 0.49);
    });
  }

  /**
   * @param {Player} player
   * @param {Direction} direction
   */
  bullet(player, direction) {
    return this._get(player, `bullet ${direction}`, 3, (ctx) => {
      const { colour } = lookOf(player);
      face(ctx, direction);
      const trail = ctx.createLinearGradient(0, 0, 0, 1.5);
      trail.addColorStop(0, colour);
      trail.addColorStop(1, "rgba(255, 255, 255, 0)");
      fillBox(ctx, trail, -0.16, 0, 0.32, 1.5, 0.16);
      ctx.globalAlpha = 0.3;
      fillCircle(ctx, colour, 0, 0, 0.45);
      ctx.globalAlpha = 1;
      fillCircle(ctx, colour, 0, 0, 0.29);
      fillCircle(ctx, "#fff", 0, 0, 0.19);
    });
  }

  /**
   * Hit points as pips, which are counted and need no colour vision, and the power that the tank has.
   * @param {number} hp
   * @param {string} [power]
   */
  gauge(hp, power = "") {
    return this._get(this, `gauge ${hp} ${power}`, 3.4, (ctx) => {
      fillBox(ctx, INK, -0.86, -0.2, 1.72, 0.4, 0.16);
      for (let pip = 0; pip < FULL_HP; pip++) {
        const lit = ["#ff7a6b", "#ffd83d", "#8ff5c0"][hp - 1];
        fillBox(ctx, pip < hp ? lit : "#39425f", -0.78 + pip * 0.54, -0.12, 0.48, 0.24, 0.08);
      }
      if (!POWERS[power]) return;
      fillCircle(ctx, INK, 1.2, 0, 0.46);
      fillMarking(ctx, POWERS[power].symbol, 1.2, 0, 0.32, POWERS[power].colour);
    });
  }

  shield() {
    return this._get(this, "shield", 3.3, (ctx) => {
      const bubble = ctx.createRadialGradient(0, 0, 0.9, 0, 0, 1.55);
      bubble.addColorStop(0, "rgba(111, 216, 255, 0)");
      bubble.addColorStop(0.85, "rgba(111, 216, 255, 0.4)");
      bubble.addColorStop(0.9, "rgba(215, 245, 255, 0.95)");
      fillCircle(ctx, bubble, 0, 0, 1.55);
    });
  }

  /** @param {string} kind */
  pickup(kind) {
    return this._get(this, `pickup ${kind}`, 3.4, (ctx) => {
      const { colour, symbol } = POWERS[kind];
      ctx.shadowColor = colour;
      ctx.shadowBlur = 0.7 * this.scale;
      fillCircle(ctx, colour, 0, 0, 0.88);
      ctx.shadowBlur = 0;
      fillCircle(ctx, INK, 0, 0, 0.76);
      fillMarking(ctx, symbol, 0, 0, 0.5, colour);
    });
  }

  flash() {
    return this._get(this, "flash", 2, (ctx) => {
      const star = "M0-10 2-3.5 7-7 3.5-2 10 0 3.5 2 7 7 2 3.5 0 10-2 3.5-7 7-3.5 2-10 0-3.5-2-7-7-2-3.5Z";
      fillMarking(ctx, star, 0, 0, 0.85, "#ffb83d");
      fillMarking(ctx, star, 0, 0, 0.5, "#fff8dc");
    });
  }

  /**
   * @param {object} owner The picture is forgotten with it.
   * @param {string} name
   * @param {number} tiles its width and height
   * @param {(ctx: CanvasRenderingContext2D) => void} paint
   */
  _get(owner, name, tiles, paint) {
    let pictures = this._painted.get(owner);
    if (!pictures) this._painted.set(owner, (pictures = {}));
    if (!pictures[name]) {
      const half = Math.ceil((tiles * this.scale) / 2);
      const ctx = newCanvas(2 * half, 2 * half);
      ctx.setTransform(this.scale, 0, 0, this.scale, half, half);
      paint(ctx);
      pictures[name] = ctx.canvas;
    }
    return pictures[name];
  }
}

/**
 * Turns what is painted facing up.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Direction} direction
 */
function face(ctx, direction) {
  const [dx, dy] = STEPS[direction];
  ctx.transform(-dy, dx, -dx, -dy, 0, 0);
}
