// What is seen and heard for a moment: shots, rubble, steam and confetti.

import { Particles } from "../tv/particles.js";
import { tune } from "../tv/sound.js";
import { GOLD } from "./flag.js";
import { STONE, WORN_STONE } from "./walls.js";

/** @import { Frame } from "../tv/scene.js" */
/** @import { Sound, Tone } from "../tv/sound.js" */
/** @import { Shot, Tile } from "./wire.js" */

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  step: [{ wave: "sine", from: 190, to: 120, ms: 45, volume: 0.05 }],
  shot: [
    { wave: "sawtooth", from: 1300, to: 240, ms: 130, volume: 0.07 },
    { wave: "noise", from: 2400, to: 600, ms: 70, volume: 0.08, afterMs: 30 },
  ],
  crumble: [
    { wave: "noise", from: 1100, to: 90, ms: 520, volume: 0.45 },
    { wave: "sine", from: 110, to: 40, ms: 300, volume: 0.35 },
  ],
  overheat: [
    { wave: "noise", from: 7000, to: 1800, ms: 900, volume: 0.16 },
    { wave: "square", from: 330, to: 80, ms: 420, volume: 0.08 },
  ],
  cooled: tune([660, 880], 60),
  start: tune([392, 392, 784], 110),
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 105),
};

const BEAM_MS = 240;
const PUFF_EVERY_MS = 220;
const STEAM = ["rgba(230, 236, 250, 0.55)", "rgba(170, 180, 205, 0.5)"];

export class Effects {
  /** @param {Sound} sound */
  constructor(sound) {
    this._sound = sound;
    this._particles = new Particles();
    /** @type {(Shot & {colour: string, born: number})[]} */
    this._beams = [];
    this._puffedAt = 0;
  }

  /** @param {"step" | "cooled"} name */
  play(name) {
    this._sound.play(SOUNDS[name]);
  }

  /**
   * @param {Shot} shot
   * @param {string} colour
   * @param {number} now
   */
  shot(shot, colour, now) {
    this._beams = this._beams.filter((beam) => now - beam.born < BEAM_MS);
    this._beams.push(Object.assign({ colour, born: now }, shot));
    const [x, y] = beamEnd(shot);
    this._particles.burst(x, y, now, { count: 6, colours: [colour, "#ffffff"], reach: 0.7, size: 0.15, ms: 300 });
    this._sound.play(SOUNDS.shot);
  }

  /**
   * @param {Tile} tile
   * @param {number} now
   */
  crumble({ x, y }, now) {
    const rubble = [STONE, WORN_STONE, "#3c4f80"];
    this._particles.burst(x + 0.5, y + 0.5, now, { count: 7, colours: STEAM, reach: 0.8, size: 1, ms: 700, round: true });
    this._particles.burst(x + 0.5, y + 0.5, now, { count: 20, colours: rubble, reach: 1.7, size: 0.32, ms: 700 });
    this._sound.play(SOUNDS.crumble);
  }

  /**
   * @param {Tile} tile
   * @param {number} now
   */
  overheat({ x, y }, now) {
    this._particles.ring(x + 0.5, y + 0.5, now, { colour: "#ff4d4d", from: 0.4, to: 1.5, width: 0.14, ms: 500 });
    this._sound.play(SOUNDS.overheat);
  }

  /**
   * @param {Tile[]} tiles where weapons are locked out
   * @param {number} now
   */
  steam(tiles, now) {
    if (now - this._puffedAt < PUFF_EVERY_MS) return;
    this._puffedAt = now;
    for (const { x, y } of tiles) {
      this._particles.burst(x + 0.5, y, now, { count: 1, colours: STEAM, reach: 0.7, size: 0.6, ms: 900, round: true });
    }
  }

  /**
   * A ring that closes in, to lead the eye to the start or to a newcomer.
   * @param {Tile} tile
   * @param {string} colour
   * @param {number} now
   */
  arrival({ x, y }, colour, now) {
    this._particles.ring(x + 0.5, y + 0.5, now, { colour, from: 5, to: 0.8, width: 0.16, ms: 1100 });
    this._sound.play(SOUNDS.start);
  }

  /**
   * @param {Tile} goal
   * @param {string} colour
   * @param {number} now
   */
  win({ x, y }, colour, now) {
    const colours = [colour, GOLD, colour, "#ffffff"];
    this._particles.burst(x + 0.5, y + 0.5, now, { count: 130, colours, reach: 8, size: 0.42, ms: 2600 });
    this._particles.ring(x + 0.5, y + 0.5, now, { colour, from: 0.5, to: 12, width: 0.3, ms: 1400 });
    this._sound.play(SOUNDS.win);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  drawBeams(ctx, { now, scale }) {
    ctx.save();
    ctx.scale(scale, scale);
    ctx.lineCap = "round";
    for (const beam of this._beams) {
      const life = 1 - Math.max(0, now - beam.born) / BEAM_MS;
      if (life <= 0) continue;
      ctx.beginPath();
      ctx.moveTo(beam.from.x + 0.5, beam.from.y + 0.5);
      ctx.lineTo(...beamEnd(beam));
      ctx.strokeStyle = beam.colour;
      ctx.lineWidth = 0.28 * life;
      ctx.stroke();
      ctx.strokeStyle = "#ffffff";
      ctx.lineWidth = 0.1 * life;
      ctx.stroke();
    }
    ctx.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  drawParticles(ctx, frame) {
    this._particles.draw(ctx, frame);
  }
}

/**
 * The near face of the tile that was hit.
 * @param {Shot} shot
 * @returns {[number, number]}
 */
function beamEnd({ from, to }) {
  return [to.x + 0.5 - 0.45 * Math.sign(to.x - from.x), to.y + 0.5 - 0.45 * Math.sign(to.y - from.y)];
}
