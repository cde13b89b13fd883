// Sparks, rubble, smoke and rings. Places, sizes and speeds are in the game's own units.

/** @import { Frame } from "./scene.js" */

/**
 * @typedef {object} Burst
 * @property {number} count
 * @property {string[]} colours
 * @property {number} reach how far the fastest bit flies
 * @property {number} size of the largest bit
 * @property {number} ms
 * @property {boolean} [round] puffs that swell, in place of chips that shrink
 */

/**
 * @typedef {object} Ring
 * @property {string} colour
 * @property {number} from its radius at first
 * @property {number} to
 * @property {number} width
 * @property {number} ms
 */

/** @typedef {{x: number, y: number, born: number, ms: number, colour: string}} Mote */

// Also the bound on memory in a hidden tab, where events arrive but nothing is drawn.
const MOST_BITS = 500;
const MOST_RINGS = 160;

export class Particles {
  constructor() {
    /** @type {(Mote & {dx: number, dy: number, size: number, round: boolean})[]} */
    this._bits = [];
    /** @type {(Mote & Ring)[]} */
    this._rings = [];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} now
   * @param {Burst} burst
   */
  burst(x, y, now, { count, colours, reach, size, ms, round = false }) {
    for (let made = 0; made < count; made++) {
      const angle = Math.random() * 2 * Math.PI;
      const distance = reach * (0.25 + 0.75 * Math.random());
      this._bits.push({
        x,
        y,
        dx: Math.cos(angle) * distance,
        dy: Math.sin(angle) * distance,
        born: now,
        ms: ms * (0.6 + 0.4 * Math.random()),
        size: size * (0.5 + 0.5 * Math.random()),
        colour: colours[made % colours.length],
        round,
      });
    }
    this._bits.splice(0, this._bits.length - MOST_BITS); // the oldest have all but faded
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} now
   * @param {Ring} ring
   */
  ring(x, y, now, ring) {
    if (this._rings.length < MOST_RINGS) this._rings.push(Object.assign({ x, y, born: now }, ring));
  }

  /**
   * In a calm frame nothing flies, and a ring only fades.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  draw(ctx, { now, scale, calm }) {
    /** @param {Mote} mote */
    const alive = (mote) => now - mote.born < mote.ms;
    this._bits = this._bits.filter(alive);
    this._rings = this._rings.filter(alive);

    for (const bit of calm ? [] : this._bits) {
      const age = Math.max(0, now - bit.born) / bit.ms;
      const x = (bit.x + bit.dx * easeOut(age)) * scale;
      const y = (bit.y + bit.dy * easeOut(age)) * scale;
      const size = bit.size * scale * (bit.round ? 0.5 + 0.5 * easeOut(age) : 1 - 0.6 * age);
      ctx.globalAlpha = 1 - age * age;
      ctx.fillStyle = bit.colour;
      if (bit.round) {
        ctx.beginPath();
        ctx.arc(x, y, size / 2, 0, 2 * Math.PI);
        ctx.fill();
      } else {
        ctx.fillRect(x - size / 2, y - size / 2, size, size);
      }
    }
    for (const ring of this._rings) {
      const age = Math.max(0, now - ring.born) / ring.ms;
      ctx.globalAlpha = 1 - age * age;
      ctx.strokeStyle = ring.colour;
      ctx.lineWidth = ring.width * scale;
      const radius = calm ? Math.min(ring.from, ring.to) : ring.from + (ring.to - ring.from) * easeOut(age);
      ctx.beginPath();
      ctx.arc(ring.x * scale, ring.y * scale, radius * scale, 0, 2 * Math.PI);
      ctx.stroke();
    }
    ctx.globalAlpha = 1;
  }
}

/**
 * Quick at first, then settling.
 * @param {number} part from 0 to 1
 */
export function easeOut(part) {
  return 1 - (1 - part) ** 3;
}
