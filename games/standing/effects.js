// What is heard, and the sparks that go with it.

import { lookOf } from "../shared/looks.js";
import { Particles } from "../tv/particles.js";
import { tune } from "../tv/sound.js";
import { SHIELD_RADIUS } from "./ships.js";

/** @import { Stage } from "../tv/scene.js" */
/** @import { Tone } from "../tv/sound.js" */
/** @import { Point, View } from "./wire.js" */

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  count: [{ wave: "square", from: 440, ms: 140, volume: 0.12 }],
  go: [{ wave: "square", from: 880, ms: 450, volume: 0.15 }],
  shot: [{ wave: "sawtooth", from: 1500, to: 220, ms: 160, volume: 0.1 }],
  hit: [
    { wave: "noise", from: 7000, to: 1500, ms: 180, volume: 0.25 },
    { wave: "triangle", from: 1300, to: 650, ms: 260, volume: 0.25 },
  ],
  out: [
    { wave: "noise", from: 1800, to: 90, ms: 600, volume: 0.5 },
    { wave: "square", from: 330, to: 55, ms: 450, volume: 0.15 },
  ],
  back: tune([392, 587, 784], 60),
  won: tune([523, 659, 784, 1047, 784, 1047], 110),
};

export class Effects {
  /** @param {Stage} stage */
  constructor(stage) {
    this._stage = stage;
    this.particles = new Particles();
  }

  /**
   * @param {string} name
   * @param {{playerId: string, by: string, x: number, y: number}} news
   * @param {number} now
   */
  onEvent(name, { playerId, by, x, y }, now) {
    if (name !== "PLAYER_HIT" && name !== "PLAYER_OUT" && name !== "PLAYER_BACK") return;
    const { feed, player, sound } = this._stage;
    const { colour } = lookOf(player(playerId));
    if (name === "PLAYER_HIT") {
      sound.play(SOUNDS.hit);
      this.particles.ring(x, y, now, { colour, from: SHIELD_RADIUS, to: 62, width: 4, ms: 350 });
      this.particles.burst(x, y, now, { count: 14, colours: [colour, "#fff"], reach: 70, size: 6, ms: 450 });
    } else if (name === "PLAYER_OUT") {
      sound.play(SOUNDS.out);
      feed(player(by), "put out", player(playerId));
      const colours = ["#ff9330", "#ffd83d", "#4a5270"];
      this.particles.burst(x, y, now, { count: 9, colours, reach: 40, size: 38, ms: 550, round: true });
      this.particles.burst(x, y, now, { count: 24, colours: [colour, "#fff"], reach: 130, size: 9, ms: 800 });
      this.particles.ring(x, y, now, { colour: "#fff", from: 10, to: 110, width: 3, ms: 450 });
    } else {
      sound.play(SOUNDS.back);
      feed(player(playerId), "is back");
      this.beacon({ x, y }, colour, now);
    }
  }

  /**
   * Rings that close in on a ship, so that its player finds it.
   * @param {Point} at
   * @param {string} colour
   * @param {number} now
   */
  beacon({ x, y }, colour, now) {
    this.particles.ring(x, y, now, { colour, from: 260, to: 30, width: 7, ms: 700 });
    this.particles.ring(x, y, now, { colour, from: 130, to: 36, width: 4, ms: 1100 });
  }

  /**
   * @param {View} before
   * @param {View} view
   * @param {(slot: number) => string} colourOf
   * @param {number} now
   */
  onView(before, view, colourOf, now) {
    const { sound } = this._stage;
    if (view.countdown && view.countdown !== before.countdown) sound.play(SOUNDS.count);
    if (view.phase === "playing" && before.phase === "countdown") {
      sound.play(SOUNDS.go);
      for (const { x, y, slot } of view.players) {
        this.particles.ring(x, y, now, { colour: colourOf(slot), from: SHIELD_RADIUS, to: 90, width: 5, ms: 500 });
      }
    }
    const winner = before.phase === "playing" && view.players.find(({ slot }) => slot === view.winner);
    if (winner) {
      sound.play(SOUNDS.won);
      const colours = [colourOf(winner.slot), "#ffd83d", "#fff"];
      this.particles.burst(winner.x, winner.y, now, { count: 120, colours, reach: 420, size: 11, ms: 2400 });
    }
    const known = new Set(before.bullets.map(({ id }) => id));
    for (const { id, x, y, slot } of view.bullets) {
      if (known.has(id)) continue;
      sound.play(SOUNDS.shot);
      this.particles.ring(x, y, now, { colour: colourOf(slot), from: 4, to: 16, width: 3, ms: 160 });
    }
  }
}
