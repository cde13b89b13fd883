// What a shot, a hit or a falling wall looks and sounds like. Places are centres, in tiles.

import { Particles } from "../tv/particles.js";
import { tune } from "../tv/sound.js";
import { POWERS } from "./sprites.js";
import { BRICK_COLOURS } from "./tiles.js";

/** @import { Sound, Tone } from "../tv/sound.js" */
/** @import { Point } from "./state.js" */

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  shot: [
    { wave: "square", from: 420, to: 90, ms: 110, volume: 0.06 },
    { wave: "noise", from: 3000, to: 400, ms: 90, volume: 0.1 },
  ],
  ricochet: [{ wave: "sine", from: 2600, to: 1100, ms: 200, volume: 0.08 }],
  crumble: [{ wave: "noise", from: 1400, to: 200, ms: 200, volume: 0.2 }],
  hit: [
    { wave: "square", from: 220, to: 110, ms: 130, volume: 0.14 },
    { wave: "noise", from: 5000, to: 1200, ms: 110, volume: 0.18 },
  ],
  explosion: [
    { wave: "noise", from: 1800, to: 60, ms: 800, volume: 0.55 },
    { wave: "sine", from: 130, to: 32, ms: 550, volume: 0.5 },
  ],
  spawn: [{ wave: "triangle", from: 260, to: 880, ms: 260, volume: 0.12 }],
  pickUp: tune([659, 880, 1319], 55),
};

const SPARKS = ["#fff8dc", "#ffd83d"];
const FIRE = ["#ff6a2b", "#ffa22e", "#ffe372"];
const SMOKE = ["#4a5270", "#39405c"];

export class Effects {
  /** @param {Sound} sound */
  constructor(sound) {
    this.particles = new Particles();
    this._sound = sound;
  }

  shot() {
    this._sound.play(SOUNDS.shot);
  }

  spawn() {
    this._sound.play(SOUNDS.spawn);
  }

  /**
   * @param {Point} at
   * @param {number} now
   */
  ricochet({ x, y }, now) {
    this.particles.burst(x, y, now, { count: 6, colours: SPARKS, reach: 1.4, size: 0.22, ms: 380 });
    this.particles.ring(x, y, now, { colour: "#dfe8ff", from: 0.2, to: 0.8, width: 0.08, ms: 340 });
    this._sound.play(SOUNDS.ricochet);
  }

  /**
   * @param {Point} at
   * @param {number} now
   */
  puff({ x, y }, now) {
    this.particles.burst(x, y, now, { count: 2, colours: SMOKE, reach: 0.5, size: 0.7, ms: 500, round: true });
  }

  /**
   * @param {Point} at
   * @param {number} now
   */
  crumble({ x, y }, now) {
    this.particles.burst(x, y, now, { count: 8, colours: BRICK_COLOURS, reach: 1.5, size: 0.42, ms: 650 });
    this._sound.play(SOUNDS.crumble);
  }

  /**
   * @param {Point} at
   * @param {string} colour
   * @param {number} now
   */
  hit({ x, y }, colour, now) {
    this.particles.burst(x, y, now, { count: 10, colours: [colour, ...SPARKS], reach: 2.2, size: 0.32, ms: 450 });
    this._sound.play(SOUNDS.hit);
  }

  /**
   * @param {Point} at
   * @param {string} colour
   * @param {number} now
   */
  explosion({ x, y }, colour, now) {
    this.particles.burst(x, y, now, { count: 6, colours: SMOKE, reach: 1.9, size: 2.2, ms: 1300, round: true });
    this.particles.burst(x, y, now, { count: 9, colours: FIRE, reach: 1.4, size: 1.9, ms: 650, round: true });
    this.particles.burst(x, y, now, { count: 14, colours: [colour, colour, SPARKS[0]], reach: 4, size: 0.45, ms: 950 });
    this.particles.ring(x, y, now, { colour: FIRE[2], from: 0.8, to: 3.4, width: 0.14, ms: 500 });
    this._sound.play(SOUNDS.explosion);
  }

  /**
   * @param {Point} at
   * @param {string} kind
   * @param {number} now
   */
  pickUp({ x, y }, kind, now) {
    const { colour } = POWERS[kind];
    this.particles.ring(x, y, now, { colour, from: 0.9, to: 2.6, width: 0.2, ms: 550 });
    this.particles.burst(x, y, now, { count: 8, colours: [colour], reach: 2.4, size: 0.3, ms: 600 });
    this._sound.play(SOUNDS.pickUp);
  }
}
