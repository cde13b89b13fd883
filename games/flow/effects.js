// What each change looks and sounds like.

import { Particles } from "../tv/particles.js";
import { tune } from "../tv/sound.js";
import { GOLD, SHIELD, WHITE } from "./themes.js";
import { pairs } from "./wire.js";

/** @import { Look } from "../shared/looks.js" */
/** @import { Sound, Tone } from "../tv/sound.js" */
/** @import { Change } from "./changes.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { Board } from "./wire.js" */

/** @type {Record<Change["kind"] | "clash" | "drop" | "paint" | "ring" | "fall" | "win", Tone[]>} */
const SOUNDS = {
  claim: [{ wave: "sine", from: 520, to: 780, ms: 70, volume: 0.05 }],
  capture: [
    { wave: "triangle", from: 330, to: 160, ms: 130, volume: 0.12 },
    { wave: "noise", from: 2200, to: 400, ms: 110, volume: 0.08 },
  ],
  conquest: [{ wave: "noise", from: 1200, to: 80, ms: 450, volume: 0.3 }, ...tune([392, 523, 659, 784], 70)],
  home: [{ wave: "triangle", from: 260, to: 880, ms: 260, volume: 0.12 }],
  ruin: [],
  hill: [
    { wave: "noise", from: 200, to: 700, ms: 380, volume: 0.3 },
    { wave: "sine", from: 70, to: 140, ms: 350, volume: 0.3 },
  ],
  site: [0, 130].map((afterMs) => ({ wave: "square", from: 900, to: 500, ms: 50, volume: 0.07, afterMs })),
  base: tune([523, 659, 1047], 60),
  moat: [
    { wave: "noise", from: 5000, to: 500, ms: 500, volume: 0.2 },
    { wave: "sine", from: 250, to: 900, ms: 120, volume: 0.14, afterMs: 120 },
  ],
  unshield: [{ wave: "sine", from: 1500, to: 300, ms: 600, volume: 0.12 }],
  clash: [
    { wave: "square", from: 2300, to: 1900, ms: 60, volume: 0.018 },
    { wave: "noise", from: 7000, to: 2500, ms: 60, volume: 0.05 },
  ],
  drop: [{ wave: "sine", from: 1700, to: 500, ms: 550, volume: 0.1 }],
  paint: [{ wave: "triangle", from: 880, to: 990, ms: 35, volume: 0.04 }],
  ring: [{ wave: "sine", from: 660, to: 1320, ms: 90, volume: 0.06 }],
  fall: [
    { wave: "noise", from: 1500, to: 50, ms: 900, volume: 0.5 },
    { wave: "sine", from: 130, to: 32, ms: 650, volume: 0.45 },
  ],
  win: tune([523, 659, 784, 1047, 784, 1047], 110),
};

const DUST = ["#b9ae96", "#7d7563"];
const SPRAY = ["#8fd3ff", "#3f8fe0", WHITE];
const SPARKS = ["#fff8dc", GOLD];
const TURNS_BETWEEN_CLASHES = 3;

export class Effects {
  /** @param {Sound} sound */
  constructor(sound) {
    this.particles = new Particles();
    this._sound = sound;
  }

  /** @param {keyof SOUNDS} name */
  play(name) {
    this._sound.play(SOUNDS[name]);
  }

  /**
   * @param {Change} change
   * @param {Point} at
   * @param {Look[]} looks
   * @param {number} now
   */
  show({ kind, owner, was }, { x, y }, looks, now) {
    const [colour, lost] = [looks[owner].colour, looks[was].colour];
    /** @type {(colour: string, from: number, to: number, width: number, ms: number) => void} */
    const ring = (colour, from, to, width, ms) => this.particles.ring(x, y, now, { colour, from, to, width, ms });
    /** @type {(colours: string[], count: number, reach: number, size: number, round?: boolean) => void} */
    const burst = (colours, count, reach, size, round) =>
      this.particles.burst(x, y, now, { colours, count, reach, size, round, ms: 400 + 250 * reach });

    this.play(kind);
    if (kind === "claim" || kind === "capture") ring(colour, 0.2, 0.6, 0.06, 380);
    if (kind === "capture") burst([lost], 6, 0.9, 0.16);
    if (kind === "conquest") burst([colour, lost, WHITE], 26, 2.4, 0.24);
    if (kind === "conquest" || kind === "base") ring(colour, 0.5, 2.2, 0.14, 800);
    if (kind === "home") ring(colour, 3, 0.7, 0.14, 900);
    if (kind === "ruin") burst([lost], 3, 0.9, 0.3);
    if (kind === "hill" || kind === "site" || kind === "base") burst(DUST, 8, 0.8, 0.4, true);
    if (kind === "moat") burst(SPRAY, 14, 1.2, 0.2, true);
    if (kind === "unshield") burst([SHIELD], 14, 1.5, 0.15);
  }

  /**
   * Call once for each tick.
   * @param {Grid} grid
   * @param {Board} board
   * @param {number} now
   */
  battle(grid, board, now) {
    if (board.drops.length) this.play("drop");
    if (board.turn % TURNS_BETWEEN_CLASHES) return;
    for (const [cell] of pairs(board.fights)) {
      const { x, y } = grid.middles[cell];
      this.particles.burst(x, y, now, { colours: SPARKS, count: 3, reach: 0.8, size: 0.11, ms: 400 });
      this.play("clash");
    }
  }
}
