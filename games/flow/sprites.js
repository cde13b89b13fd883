// Small pictures, each drawn once for a scale and then copied.

import { INK, shade } from "../shared/looks.js";
import { FONT, fillBox, fillCircle, fillMarking, newCanvas } from "../tv/canvas.js";
import { GOLD, SHIELD, WHITE } from "./themes.js";
import { FULL } from "./wire.js";

/** @import { Look } from "../shared/looks.js" */
/** @import { Point } from "./grid.js" */

const MOST_KEPT = 1500;
const LEAST_MARKED_RADIUS = 0.17;

const PEAKS = "M-.46.26-.2-.2-.1-.06.1-.42.46.26Z";
const SHADED_SLOPES = "M.1-.42.46.26H.16L.2.02.08-.14ZM-.2-.2-.1-.06-.2.26-.24.02Z";
const SNOW = "M.1-.42.21-.21.12-.25.06-.17-.01-.22Z";
const WALL = "M-.36.4V-.24H-.2V-.5H-.12V-.42H-.04V-.5H.04V-.42H.12V-.5H.2V-.24H.36V.4Z";
const TOWERS = "M-.5.42-.46-.14H-.52L-.36-.5-.2-.14H-.26L-.22.42ZM.5.42.46-.14H.52L.36-.5.2-.14H.26L.22.42Z";
const ROOFS = "M-.52-.14-.36-.5-.2-.14ZM.52-.14.36-.5.2-.14Z";
const FORT = "M-.42.38-.38-.36H-.22V-.24H-.08V-.36H.08V-.24H.22V-.36H.38L.42.38Z";
const GATE = "M-.17.4V.08A.17.17 0 0 1 .17.08V.4Z";
const HEATER = "M0-9 8-6V1C8 6 3 9 0 10-3 9-8 6-8 1V-6Z";
const CANOPY = "M-.42-.3A.42.4 0 0 1 .42-.3Q.28-.4.14-.3Q0-.4-.14-.3Q-.28-.4-.42-.3Z";
const SWORD = "M0-.36.045-.27V.15H.12V.2H.03V.34H-.03V.2H-.12V.15H-.045V-.27Z";

export class Sprites {
  /** @param {number} scale */
  constructor(scale) {
    this.scale = scale;
    /** @type {Map<string, HTMLCanvasElement>} */
    this._kept = new Map();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx in pixels
   * @param {Point} at in the board's units
   * @param {string} key the same for the same picture
   * @param {number} reach how far the picture goes from its middle
   * @param {(ctx: CanvasRenderingContext2D) => void} paint in the board's units, round 0, 0
   */
  stamp(ctx, at, key, reach, paint) {
    let image = this._kept.get(key);
    if (!image) {
      const half = Math.ceil(reach * this.scale) + 1;
      const own = newCanvas(2 * half, 2 * half);
      own.setTransform(this.scale, 0, 0, this.scale, half, half);
      own.lineJoin = own.lineCap = "round";
      paint(own);
      if (this._kept.size >= MOST_KEPT) this._kept.clear();
      this._kept.set(key, (image = own.canvas));
    }
    const half = image.width / 2;
    ctx.drawImage(image, Math.round(at.x * this.scale) - half, Math.round(at.y * this.scale) - half);
  }

  /** @type {(ctx: CanvasRenderingContext2D, at: Point, rock: string) => void} */
  hill(ctx, at, rock) {
    this.stamp(ctx, at, `hill${rock}`, 0.5, (own) => {
      own.scale(0.9, 0.9);
      fillEdged(own, new Path2D(PEAKS), rock, 0.05);
      own.fillStyle = shade(rock, -0.35);
      own.fill(new Path2D(SHADED_SLOPES));
      own.fillStyle = shade(rock, 0.8);
      own.fill(new Path2D(SNOW));
    });
  }

  /**
   * A built base breeds no faster than a field, so it has no towers.
   * @type {(ctx: CanvasRenderingContext2D, at: Point, look: Look, isBuilt: boolean) => void}
   */
  base(ctx, at, { colour, marking }, isBuilt) {
    const light = marking ? 0 : -0.35; // a neutral base must not pass for the white nation's
    this.stamp(ctx, at, `base${colour}${isBuilt}`, 0.6, (own) => {
      fillEdged(own, new Path2D(isBuilt ? FORT : WALL), shade(colour, light + (isBuilt ? 0.45 : 0.2)), 0.09);
      own.fillStyle = INK;
      own.fill(new Path2D(GATE));
      if (isBuilt) return;
      fillEdged(own, new Path2D(TOWERS), shade(colour, light + 0.5), 0.07);
      fillEdged(own, new Path2D(ROOFS), shade(colour, -0.12), 0.05);
    });
  }

  /**
   * A disc that grows with the troops, and has a white rim once the cell is full.
   * @type {(ctx: CanvasRenderingContext2D, at: Point, look: Look, troops: number, isCounted: boolean) => void}
   */
  troops(ctx, at, { colour, marking, words }, troops, isCounted) {
    const shown = Math.min(troops, isCounted ? 999 : FULL);
    const radius = 0.04 + 0.27 * Math.sqrt(Math.min(1, troops / FULL));
    this.stamp(ctx, at, `${words}${shown}${isCounted}`, radius + 0.05, (own) => {
      fillCircle(own, INK, 0, 0, radius + 0.035);
      if (troops >= FULL) fillCircle(own, WHITE, 0, 0, radius + 0.01);
      if (troops >= FULL) fillCircle(own, INK, 0, 0, radius - 0.04);
      fillCircle(own, colour, 0, 0, troops >= FULL ? radius - 0.06 : radius);
      if (radius < LEAST_MARKED_RADIUS) return;
      if (!isCounted) return fillMarking(own, marking, 0, 0, Math.min(0.19, radius * 0.74));
      own.scale(0.01, 0.01); // browsers refuse very small fonts
      own.font = `800 ${Math.min(30, radius * 135)}px ${FONT}`;
      own.textAlign = "center";
      own.textBaseline = "middle";
      own.fillStyle = INK;
      own.fillText(String(shown), 0, 1.5, 44);
    });
  }

  /** @type {(ctx: CanvasRenderingContext2D, at: Point) => void} */
  shield(ctx, at) {
    this.stamp(ctx, at, "shield", 0.85, (own) => {
      const glow = own.createRadialGradient(0, 0, 0.5, 0, 0, 0.78);
      glow.addColorStop(0, "rgba(120, 225, 255, 0)");
      glow.addColorStop(1, "rgba(120, 225, 255, 0.55)");
      fillCircle(own, glow, 0, 0, 0.78);
      own.strokeStyle = SHIELD;
      own.lineWidth = 0.045;
      own.stroke();
      fillMarking(own, HEATER, -0.53, 0.53, 0.25);
      fillMarking(own, HEATER, -0.53, 0.53, 0.18, SHIELD);
    });
  }

  /** @type {(ctx: CanvasRenderingContext2D, at: Point, attacker: Look) => void} */
  fight(ctx, at, { colour }) {
    this.stamp(ctx, at, `fight${colour}`, 0.55, (own) => {
      const blast = new Path2D();
      for (let point = 0; point <= 20; point++) {
        const [angle, radius] = [(point * Math.PI) / 10, point % 2 ? 0.33 : 0.48];
        blast.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
      }
      fillEdged(own, blast, WHITE, 0.08);
      stroke(own, blast, colour, 0.05);
      own.fillStyle = INK;
      for (const angle of [-Math.PI / 4, Math.PI / 2]) {
        own.rotate(angle);
        own.fill(new Path2D(SWORD));
      }
    });
  }

  /** @type {(ctx: CanvasRenderingContext2D, at: Point, look: Look) => void} */
  parachute(ctx, at, { colour }) {
    this.stamp(ctx, at, `parachute${colour}`, 0.8, (own) => {
      own.strokeStyle = WHITE;
      own.lineWidth = 0.03;
      own.stroke(new Path2D("M-.42-.3 0 .15.42-.3M-.14-.3 0 .15.14-.3"));
      fillEdged(own, new Path2D(CANOPY), colour, 0.08);
      fillCircle(own, INK, 0, 0.15, 0.15);
      fillCircle(own, colour, 0, 0.15, 0.11);
    });
  }

  /**
   * A player's marking on their colour, as on the scoreboard.
   * @type {(ctx: CanvasRenderingContext2D, at: Point, look: Look, radius: number) => void}
   */
  badge(ctx, at, { colour, marking, words }, radius) {
    this.stamp(ctx, at, `badge${words}${radius}`, radius + 0.06, (own) => {
      const edged = radius + 0.05;
      fillBox(own, INK, -edged, -edged, 2 * edged, 2 * edged, edged * 0.6);
      fillBox(own, colour, -radius, -radius, 2 * radius, 2 * radius, radius * 0.56);
      fillMarking(own, marking, 0, 0, radius * 0.76);
    });
  }

  /** @type {(ctx: CanvasRenderingContext2D, at: Point, step: Point) => void} */
  chevron(ctx, at, step) {
    const angle = Math.atan2(step.y, step.x).toFixed(1);
    this.stamp(ctx, at, `chevron${angle}`, 0.4, (own) => {
      own.rotate(Number(angle));
      fillEdged(own, new Path2D("M-.2-.24H0L.2 0 0 .24H-.2L0 0Z"), GOLD, 0.09);
    });
  }
}

/**
 * Fills a shape, with a dark edge that parts it from any colour behind it.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} fill
 * @param {number} edge twice the width that shows
 */
export function fillEdged(ctx, path, fill, edge) {
  stroke(ctx, path, INK, edge);
  ctx.fillStyle = fill;
  ctx.fill(path);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
export function stroke(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

/**
 * Draws in the board's units, and goes back to pixels.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} scale
 * @param {() => void} paint
 */
export function inUnits(ctx, scale, paint) {
  ctx.save();
  ctx.scale(scale, scale);
  ctx.lineJoin = ctx.lineCap = "round";
  paint();
  ctx.restore();
}

/**
 * Adds a straight line to a path.
 * @param {Path2D} path
 * @param {Point} from
 * @param {Point} to
 */
export function addLine(path, from, to) {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}
